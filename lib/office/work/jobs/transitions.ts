import { ClosedJobStatus, JobStatus, OPEN_JOB_STATUSES } from "@/lib/contract";

export type JobCause =
  | "create"
  | "claim"
  | "answer"
  | "report"
  | "no_answer"
  | "retry"
  | "remove_owner"
  | "accept_handoff"
  | "drop_handoff"
  | "await_check"
  | "recheck"
  | "check_ended"
  | "ask_review"
  | "fix"
  | "offer"
  | "approve"
  | "withdraw"
  | "progress"
  | "land"
  | "depend"
  | "block"
  | "follow_dependency"
  | "release"
  | "merge"
  | "pool"
  | "dispatch"
  | "pass_on"
  | "drop"
  | "edit"
  | "correct"
  | "assign"
  | "take"
  | "unassign"
  | "send_back"
  | "start"
  | "submit"
  | "finish"
  | "fail"
  | "cancel";

/**
 * Who makes a transition. `office` is the server, following up something that the actor was allowed to do elsewhere,
 * such as a reply. An agent that takes a job with no owner counts as its `owner`. The `planner` is the agent that
 * created a job, for as long as it waits its turn and nobody has been asked for it.
 */
export type Party = "office" | "reviewer" | "owner" | "planner";

/** What must also be true for a row to apply. */
export type Guard =
  /** No agent may close this job: see `needsReview`. */
  | "needs_review"
  /** Its request has not ended, or it never had one. Otherwise nothing would bring the job back to a person. */
  | "still_working"
  /** It waits for no other job. */
  | "unblocked"
  /** Its present commit has not landed. No status could take that work out of the base again. */
  | "unlanded"
  /** The job is closed, and an agent closed it. */
  | "closed_by_agent";

export type Effect =
  /** Cancels the pending handoff, and tells its parties. */
  | "cancel_offer"
  /** Marks the accepted handoffs as finished. */
  | "complete_handoffs"
  /** Cancels the request that asked for the job, which stops the work on it. */
  | "cancel_request"
  /** Cancels that request only if nobody is working on it. */
  | "cancel_waiting_request"
  /** Asks the owner for the job in the actor's name, unless the actor is the owner. A job that waits is asked for later. */
  | "ask_owner"
  /** Asks the owner for the job in the name of whoever last gave it. */
  | "ask_again"
  /** Gets a new title or description to the owner. */
  | "correct_owner"
  /** Tells whoever created the job, and whoever last gave it, that it is closed. */
  | "tell_givers";

export interface Transition {
  cause: JobCause;
  from: readonly JobStatus[];
  by: readonly Party[];
  when?: readonly Guard[];
  /** Left out where the job keeps its status. */
  to?: JobStatus;
  /** The status that a reviewer is asked to give it. */
  proposes?: ClosedJobStatus;
  effects?: readonly Effect[];
}

const ANY = JobStatus.options;
const OPEN = OPEN_JOB_STATUSES;
const CLOSED = ClosedJobStatus.options;
const NEW_OWNER: Effect[] = ["cancel_offer", "complete_handoffs", "cancel_request"];
const CLOSING: Effect[] = ["cancel_offer", "tell_givers"];
const GATE: Guard[] = ["needs_review"];
const FREE: Guard[] = ["unblocked"];
const UNLANDED: Guard[] = ["unlanded"];

/** After any of these, the owner has the job's present text by other mail, or no longer needs it. */
export const OUTDATES_CORRECTIONS: readonly Effect[] = [
  "cancel_request",
  "cancel_waiting_request",
  "ask_owner",
  "ask_again",
  "correct_owner",
];

/** Everything that can happen to a job. The first row that fits applies. docs/job-statuses.md draws this table. */
// biome-ignore format: one line for each row
export const TRANSITIONS: readonly Transition[] = [
  { cause: "create",         from: ["ready", "processing"], by: ["office"], effects: ["ask_owner"] },
  { cause: "claim",          from: ["ready"],               by: ["office"], to: "processing" },
  { cause: "answer",         from: OPEN,                    by: ["office"], to: "in_review" },
  // An agent cannot get changes past the gate by closing the job first and bringing them afterwards.
  { cause: "answer",         from: CLOSED,                  by: ["office"], when: [...GATE, "closed_by_agent"], to: "in_review" },
  { cause: "answer",         from: CLOSED,                  by: ["office"] },
  { cause: "report",         from: ANY,                     by: ["office"] },
  { cause: "no_answer",      from: ["ready", "processing"], by: ["office"], to: "in_review", proposes: "failed" },
  { cause: "no_answer",      from: ["in_review"],           by: ["office"], proposes: "failed" },
  { cause: "retry",          from: ["in_review"],           by: ["office"], to: "ready" },
  { cause: "remove_owner",   from: ["ready", "processing"], by: ["office"], to: "in_review", proposes: "failed" },
  { cause: "accept_handoff", from: OPEN,                    by: ["office"], to: "ready", effects: ["ask_again"] },
  { cause: "drop_handoff",   from: OPEN,                    by: ["office"], to: "ready", effects: ["ask_again"] },

  // From an answer with a commit to the base.
  { cause: "await_check",    from: OPEN,                    by: ["office"], to: "processing" },
  { cause: "check_ended",    from: OPEN,                    by: ["office"] },
  { cause: "ask_review",     from: ["ready", "processing"], by: ["office"] },
  { cause: "fix",            from: OPEN,                    by: ["office"], to: "ready", effects: ["ask_again"] },
  { cause: "offer",          from: OPEN,                    by: ["office"], to: "in_review" },
  { cause: "recheck",        from: ["in_review"],           by: ["reviewer"] },
  { cause: "approve",        from: ["in_review"],           by: ["reviewer"] },
  { cause: "withdraw",       from: ["in_review"],           by: ["reviewer"] },
  { cause: "progress",       from: ["in_review"],           by: ["office"] },
  { cause: "land",           from: ["in_review"],           by: ["office"], to: "done", effects: [...CLOSING, "complete_handoffs"] },

  // Dependencies and pools. A job that nothing holds up joins a lane, from which `dispatch` takes it.
  { cause: "depend",         from: ANY,                     by: ["reviewer", "planner"] },
  { cause: "release",        from: ANY,                     by: ["reviewer"] },
  { cause: "follow_dependency", from: ANY,                  by: ["office"] },
  { cause: "block",          from: ["ready", "processing"], by: ["office", "reviewer", "planner"], to: "ready", effects: ["cancel_request", "ask_again"] },
  { cause: "merge",          from: ["done"],                by: ["office"] },
  { cause: "pool",           from: OPEN,                    by: ["reviewer"], to: "ready", effects: [...NEW_OWNER, "ask_owner"] },
  { cause: "pool",           from: CLOSED,                  by: ["reviewer"], effects: [...NEW_OWNER, "ask_owner"] },
  { cause: "dispatch",       from: ["ready"],               by: ["office"], effects: ["ask_again"] },
  { cause: "pass_on",        from: ["ready", "processing"], by: ["office"], to: "ready", effects: [...NEW_OWNER, "ask_again"] },
  { cause: "drop",           from: ["ready"],               by: ["reviewer"], to: "cancelled", effects: ["cancel_offer"] },

  { cause: "edit",           from: OPEN,                    by: ["owner", "planner"] },
  { cause: "edit",           from: ANY,                     by: ["reviewer"] },
  { cause: "correct",        from: OPEN,                    by: ["owner", "planner"] },
  { cause: "correct",        from: OPEN,                    by: ["reviewer"], effects: ["correct_owner"] },
  { cause: "correct",        from: CLOSED,                  by: ["reviewer"] },
  { cause: "assign",         from: OPEN,                    by: ["reviewer"], to: "ready", effects: [...NEW_OWNER, "ask_owner"] },
  { cause: "assign",         from: CLOSED,                  by: ["reviewer"], effects: [...NEW_OWNER, "ask_owner"] },
  { cause: "take",           from: OPEN,                    by: ["owner"],  effects: NEW_OWNER },
  { cause: "take",           from: ANY,                     by: ["reviewer"], effects: NEW_OWNER },
  { cause: "unassign",       from: ["processing"],          by: ["reviewer"], to: "ready", effects: NEW_OWNER },
  { cause: "unassign",       from: ANY,                     by: ["reviewer"], effects: NEW_OWNER },

  { cause: "send_back",      from: OPEN,                    by: ["owner"],  when: ["still_working"], to: "ready" },
  { cause: "send_back",      from: ANY,                     by: ["reviewer"], to: "ready", effects: ["ask_owner"] },
  { cause: "start",          from: OPEN,                    by: ["owner"],  when: [...FREE, "still_working"], to: "processing" },
  { cause: "start",          from: ["ready", "processing"], by: ["reviewer"], when: FREE, to: "processing" },
  { cause: "start",          from: ANY,                     by: ["reviewer"], when: FREE, to: "processing", effects: ["ask_owner"] },
  { cause: "submit",         from: OPEN,                    by: ["owner"],  when: FREE, to: "in_review" },
  { cause: "submit",         from: ANY,                     by: ["reviewer"], when: UNLANDED, to: "in_review" },

  { cause: "finish",         from: OPEN,                    by: ["owner"],  when: [...FREE, ...GATE], to: "in_review", proposes: "done" },
  { cause: "fail",           from: OPEN,                    by: ["owner"],  when: GATE, to: "in_review", proposes: "failed" },
  { cause: "cancel",         from: OPEN,                    by: ["owner", "planner"], when: GATE, to: "in_review", proposes: "cancelled" },

  // Work in progress may still report on a job that is closed, unless a reviewer cancelled it, but none begins on it.
  { cause: "finish",         from: OPEN,                    by: ["owner"],  when: FREE, to: "done", effects: [...CLOSING, "complete_handoffs"] },
  { cause: "finish",         from: ["ready"],               by: ["reviewer"], to: "done", effects: [...CLOSING, "complete_handoffs", "cancel_request"] },
  { cause: "finish",         from: ANY,                     by: ["reviewer"], to: "done", effects: [...CLOSING, "complete_handoffs", "cancel_waiting_request"] },
  { cause: "fail",           from: OPEN,                    by: ["owner"],  to: "failed", effects: CLOSING },
  { cause: "fail",           from: ["ready"],               by: ["reviewer"], to: "failed", effects: [...CLOSING, "cancel_request"] },
  { cause: "fail",           from: ANY,                     by: ["reviewer"], when: UNLANDED, to: "failed", effects: [...CLOSING, "cancel_waiting_request"] },
  { cause: "cancel",         from: ANY,                     by: ["reviewer"], when: UNLANDED, to: "cancelled", effects: [...CLOSING, "cancel_request"] },
  { cause: "cancel",         from: ["ready"],               by: ["owner", "planner"], to: "cancelled", effects: [...CLOSING, "cancel_request"] },
  { cause: "cancel",         from: OPEN,                    by: ["owner"],  to: "cancelled", effects: CLOSING },
];

export interface Circumstances {
  status: JobStatus;
  parties: readonly Party[];
  guards: readonly Guard[];
}

export function findTransition(cause: JobCause, { status, parties, guards }: Circumstances): Transition | undefined {
  return TRANSITIONS.find(
    (row) =>
      row.cause === cause &&
      row.from.includes(status) &&
      row.by.some((party) => parties.includes(party)) &&
      (row.when ?? []).every((guard) => guards.includes(guard)),
  );
}
