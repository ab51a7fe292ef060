import { eq } from "drizzle-orm";
import type { JobRow } from "@/db/schema";
import { jobs } from "@/db/schema";
import { only } from "@/db/statements";
import type { CrewfloorError } from "@/lib/contract";
import { hasAccess } from "@/lib/office/core/access/permissions";
import { conflict, forbidden } from "@/lib/office/core/refusals";
import type { Tx } from "@/lib/office/core/scope";
import { dropCommitState } from "../landing/commit-state";
import { recordPaths } from "../landing/overlaps";
import { isBeingLanded } from "../landing/repository-state";
import type { Occasion } from "./ask-for-job";
import type { WorkReport } from "./attempts";
import { endEarlierWork, reachOwner } from "./effects";
import { tellGivers } from "./job-notices";
import { closure, hasLanded, isOpenJob, waitsItsTurn } from "./job-state";
import { announceJobs } from "./job-view";
import { placeInQueue } from "./queue/place-in-queue";
import { guardsOf } from "./review-gate";
import { settleAttempt, startsOver } from "./settle-attempt";
import type { JobCause, Party, Transition } from "./transitions";
import { findTransition } from "./transitions";

const BLOCKED =
  "This job waits for other jobs. Finish those first, or have a reviewer remove them from its dependencies.";

export interface Move extends Occasion {
  /** The columns that change with it. The status is the table's to say. */
  change?: Partial<Omit<JobRow, "status">>;
  /** What the owner's work has come to. It is kept as an attempt, and becomes the job's `result` and `changes`. */
  report?: WorkReport | undefined;
  /** The run that reports this, if one does. */
  runId?: string;
}

/** Follows up something that has happened to a job. In a status that has no row for the cause, nothing happens. */
export async function moveJob(tx: Tx, job: JobRow, cause: JobCause, move: Move = {}): Promise<JobRow> {
  const guards = cause === "answer" ? await guardsOf(tx, job, move.report) : [];
  const row = findTransition(cause, { status: job.status, parties: ["office"], guards });
  return row ? apply(tx, job, [row], move) : job;
}

/** Does what the actor asks for, or refuses. One call may have several causes, of which the last decides the status. */
export async function moveJobAsActor(tx: Tx, job: JobRow, causes: JobCause[], move: Move): Promise<JobRow> {
  if (tx.actor.kind === "agent" && job.approved_seq !== null)
    throw forbidden("This job has been approved, and waits to land. Only a reviewer can change it now.");
  const parties: Party[] = [];
  if ((job.agent_id ?? move.change?.agent_id) === tx.actor.id) parties.push("owner");
  if (hasAccess(tx, "reviewer")) parties.push("reviewer");
  if (isPlanner(tx, job)) parties.push("planner");
  const blocked = move.change?.blocked ?? job.blocked;
  const guards = await guardsOf(tx, { ...job, blocked }, move.report);
  const rows = causes.map((cause) => {
    const row = findTransition(cause, { status: job.status, parties, guards });
    if (row) return row;
    if (findTransition(cause, { status: job.status, parties, guards: [...guards, "unblocked"] }))
      throw conflict(BLOCKED);
    throw refusal(tx, job, cause, parties);
  });
  return apply(tx, job, rows, move);
}

export function isPlanner({ actor }: Tx, job: JobRow): boolean {
  const own = actor.kind === "agent" && job.created_by === actor.id && job.giver_id === actor.id;
  return own && waitsItsTurn(job) && job.request_id === null;
}

function refusal({ actor }: Tx, job: JobRow, cause: JobCause, parties: Party[]): CrewfloorError {
  if (parties.includes("reviewer") && hasLanded(job))
    return conflict(
      `This job has landed, so it stays done. To take its work out, revert ${job.landing?.landed_commit ?? "it"} with git. For more work, send it back.`,
    );
  if (parties.includes("reviewer"))
    return conflict(`This job is ${job.status}, and that can be done only to a job in review.`);
  if (cause === "depend" || cause === "block" || cause === "release")
    return forbidden(
      "An agent may only add dependencies, to a job of its own making that still waits its turn. Ask a reviewer.",
    );
  if (parties.includes("planner") && !parties.includes("owner"))
    return forbidden("You may edit or cancel this job while it waits its turn. Only a reviewer can do more.");
  if (job.agent_id === actor.id && (cause === "assign" || cause === "unassign" || cause === "pool"))
    return forbidden("An agent passes a job on only by a handoff. Request one instead.");
  if (parties.includes("owner") && isOpenJob(job))
    return forbidden("The request for this job has ended, so only a reviewer can send it back to work. Ask one.");
  if (parties.includes("owner"))
    return forbidden(`This job is ${job.status}. Only a reviewer can change it, or open it again.`);
  return forbidden(
    job.agent_id
      ? "This job is someone else's. Ask its owner for a handoff."
      : 'This job has no owner. Take it first, with "agent_id": "me".',
  );
}

async function apply(
  tx: Tx,
  before: JobRow,
  rows: Transition[],
  { change = {}, report, runId, ...occasion }: Move,
): Promise<JobRow> {
  const decisive = rows.findLast(({ to }) => to) ?? only(rows);
  if (before.moving_run_id !== runId && (await isBeingLanded(tx, before)))
    throw conflict("This job is being landed at this moment, and that can no longer be stopped. Look again shortly.");
  const effects = new Set(rows.flatMap((row) => row.effects ?? []));
  const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
  const job: JobRow = { ...before, ...given, status: decisive.to ?? before.status };

  await endEarlierWork(tx, before, job, effects);
  Object.assign(job, await settleAttempt(tx, before, job, decisive, report));
  const asking = await reachOwner(tx, job, effects, occasion);
  Object.assign(job, asking);
  Object.assign(job, placeInQueue(tx, before, job));

  // The check, the review and the landing were of the last commit. What this move says of them is of the next.
  const closing = isOpenJob(before) && !isOpenJob(job);
  // A new owner of a job that stays done brings no other commit, so its dependents and the digest must still see it landed.
  const begins = startsOver(before, job, decisive.cause) && (isOpenJob(job) || !hasLanded(before));
  if (closing || report?.response_id || "attempt_id" in asking || begins) {
    const dropped = Object.entries(await dropCommitState(tx, before, { closing }));
    Object.assign(job, Object.fromEntries(dropped.filter(([name]) => !(name in given))));
  }
  await recordPaths(tx, before, job);

  const moved = job.status !== before.status;
  if (moved) Object.assign(job, closure(tx, job));
  const saved = await saveJob(tx, job, decisive.cause);
  if (moved && effects.has("tell_givers")) await tellGivers(tx, saved);
  tx.listeners.jobMoved(tx, before, saved);
  return saved;
}

async function saveJob(tx: Tx, job: JobRow, cause: JobCause): Promise<JobRow> {
  // Asking a new job's owner is part of creating it.
  const version = job.version + (cause === "create" ? 0 : 1);
  const saved = { ...job, version, changed_by: tx.actor.id, changed_how: cause, updated_at: tx.now };
  await tx.db.update(jobs).set(saved).where(eq(jobs.id, job.id));
  await announceJobs(tx, "job_updated", [saved]);
  return saved;
}
