import type { StreamFrame } from "@/lib/contract";

export const RESOURCES = [
  "office",
  "policy",
  "agents",
  "sandboxes",
  "messages",
  "turns",
  "jobs",
  "handoffs",
  "rooms",
  "approvals",
  "attention",
  "deadLetters",
  "events",
] as const;

/** The second part of a query's key, after the office's slug. It decides which events make the query stale. */
export type Resource = (typeof RESOURCES)[number];

/** Agents are touched by much else because their status, queue and spend are derived from it. */
const TOUCHED: readonly (readonly [RegExp, readonly Resource[]])[] = [
  [/^office_/, ["office", "agents", "attention"]],
  [/^policy_/, ["policy"]],
  [/^agent_status$/, ["agents"]],
  [/^(agent_(created|updated|removed)|member_|sandbox_|budget_)/, ["agents", "sandboxes", "attention"]],
  [/^(agent_(message|broadcast)|message_|delivery_|request_|chain_)/, ["messages", "agents", "attention"]],
  [/^(delivery_(dead_lettered|retried|discarded)|message_cancelled|request_cancelled)/, ["deadLetters"]],
  [/^turn_(started|completed|failed)/, ["turns", "agents"]],
  [/^job_/, ["jobs", "agents", "attention"]],
  [/^handoff_/, ["handoffs", "jobs", "attention"]],
  [/^(collaboration_|context_|proposal_|vote_)/, ["rooms"]],
  [/^collaboration_(updated|ended)/, ["attention"]],
  [/^approval_/, ["approvals", "agents", "attention"]],
];

export function resourcesTouchedBy(frames: readonly StreamFrame[]): Set<Resource> {
  const types = [...new Set(frames.map((frame) => frame.type))];
  const rules = TOUCHED.filter(([pattern]) => types.some((type) => pattern.test(type)));
  const touched = new Set(rules.flatMap(([, resources]) => resources));
  if (frames.some((frame) => "seq" in frame)) touched.add("events");
  return touched;
}
