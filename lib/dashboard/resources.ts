import type { StreamFrame } from "@/lib/contract";

export const RESOURCES = [
  "office",
  "spend",
  "policy",
  "agents",
  "sandboxes",
  "messages",
  "turns",
  "jobs",
  "handoffs",
  "schedules",
  "rooms",
  "approvals",
  "attention",
  "deadLetters",
  "destinations",
  "triggers",
  "files",
  "events",
] as const;

/** The second part of a query's key, after the office's slug. It decides which events make the query stale. */
export type Resource = (typeof RESOURCES)[number];

// Agents are touched by much else because their status, queue and spend are derived from it.
const ROSTER: Resource[] = ["agents", "sandboxes", "attention"];
const MAIL: Resource[] = ["messages", "agents", "attention"];
const DEAD_MAIL: Resource[] = [...MAIL, "deadLetters"];
const HANDOFF: Resource[] = ["handoffs", "jobs", "attention"];
// A turn is paid for as it ends, by its office and its job. A host that it was allowed once closes then.
const TURN_END: Resource[] = ["approvals", "turns", "agents", "spend", "jobs", "attention"];
const APPROVAL: Resource[] = ["approvals", "agents", "attention"];

/** What each type of frame makes stale. A new type does not compile until it has its line. */
const TOUCHED: Record<StreamFrame["type"], readonly Resource[]> = {
  office_created: ["office", "agents", "attention"],
  office_updated: ["office", "spend", "agents", "jobs", "attention"],
  office_budget_exceeded: ["spend", "agents", "attention"],
  office_budget_resumed: ["spend", "agents", "attention"],
  policy_updated: ["policy"],
  agent_created: ROSTER,
  agent_updated: ROSTER,
  agent_removed: ROSTER,
  token_rotated: [],
  member_invited: ROSTER,
  member_updated: ROSTER,
  member_removed: ROSTER,
  budget_exceeded: ROSTER,
  budget_resumed: ROSTER,
  sandbox_created: ROSTER,
  sandbox_updated: [...ROSTER, "jobs"],
  sandbox_removed: ROSTER,
  agent_message: MAIL,
  agent_broadcast: MAIL,
  urgent_interrupt: [],
  urgent_seen: ["attention"],
  message_held: MAIL,
  message_cancelled: DEAD_MAIL,
  message_erased: RESOURCES,
  delivery_claimed: MAIL,
  delivery_acked: MAIL,
  delivery_requeued: MAIL,
  delivery_released: MAIL,
  delivery_deferred: MAIL,
  delivery_dead_lettered: DEAD_MAIL,
  delivery_retried: DEAD_MAIL,
  delivery_discarded: DEAD_MAIL,
  message_read: MAIL,
  request_answered: [...MAIL, "schedules"],
  request_timed_out: [...MAIL, "schedules"],
  request_failed: [...MAIL, "schedules"],
  request_cancelled: [...DEAD_MAIL, "schedules"],
  request_closed: [...MAIL, "schedules"],
  request_reopened: [...MAIL, "schedules"],
  turn_started: ["turns", "agents"],
  turn_completed: TURN_END,
  turn_failed: TURN_END,
  turn_updated: TURN_END,
  chain_held: MAIL,
  chain_resumed: MAIL,
  chain_stopped: MAIL,
  job_created: ["jobs", "agents", "attention"],
  job_updated: ["jobs", "agents", "attention", "schedules"],
  job_budget_exceeded: ["jobs", "agents", "attention"],
  job_budget_resumed: ["jobs", "agents", "attention"],
  handoff_request: HANDOFF,
  handoff_updated: HANDOFF,
  handoff_accepted: HANDOFF,
  handoff_rejected: HANDOFF,
  handoff_cancelled: HANDOFF,
  handoff_completed: HANDOFF,
  collaboration_invite: ["rooms"],
  collaboration_joined: ["rooms"],
  collaboration_left: ["rooms"],
  context_update: ["rooms"],
  collaboration_updated: ["rooms", "attention"],
  collaboration_ended: ["rooms", "attention"],
  collaboration_message: ["rooms"],
  proposal_created: ["rooms"],
  vote_cast: ["rooms"],
  approval_requested: APPROVAL,
  approval_allowed: APPROVAL,
  approval_denied: APPROVAL,
  approval_cancelled: APPROVAL,
  approval_revoked: ["approvals"],
  schedule_created: ["schedules", "attention"],
  schedule_updated: ["schedules", "attention"],
  schedule_deleted: ["schedules", "attention"],
  schedule_ran: ["schedules", "attention"],
  schedule_skipped: ["schedules", "attention"],
  schedule_failed: ["schedules", "attention"],
  file_uploaded: ["files"],
  file_deleted: ["files"],
  attention_opened: ["attention", "destinations"],
  attention_closed: ["attention", "destinations"],
  webhook_created: ["destinations"],
  webhook_updated: ["destinations", "attention"],
  webhook_deleted: ["destinations", "attention"],
  trigger_created: ["triggers"],
  trigger_updated: ["triggers", "attention"],
  trigger_deleted: ["triggers", "attention"],
  trigger_fired: ["triggers", "attention"],
  trigger_refused: ["triggers", "attention"],
  push_subscribed: ["destinations"],
  push_unsubscribed: ["destinations"],
  action_refused: [],
  agent_status: ["agents", "attention"],
  turn_activity: [],
  turn_transcript: [],
  reset: [],
};

/** A dead letter says whether it can be retried, which these may change. */
const BEARS_ON_RETRIES: readonly StreamFrame["type"][] = [
  "agent_removed",
  "member_removed",
  "policy_updated",
  "job_updated",
  "collaboration_joined",
  "collaboration_left",
  "collaboration_ended",
];

export function resourcesTouchedBy(frames: readonly StreamFrame[]): Set<Resource> {
  // A tab that was opened before an upgrade may be sent a type that it does not know.
  const touched = new Set(frames.flatMap(({ type }) => TOUCHED[type] ?? []));
  if (frames.some(({ type }) => BEARS_ON_RETRIES.includes(type))) touched.add("deadLetters");
  if (frames.some((frame) => "seq" in frame)) touched.add("events");
  return touched;
}
