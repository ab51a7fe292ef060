// The values of the enums that the floor offers or compares. They stand apart so that it needs no zod.

/** In rising order: each level may do all that the one before may. */
export const ACCESS_LEVELS = ["viewer", "reviewer", "member", "admin"] as const;

export const PRIORITIES = ["low", "normal", "high", "urgent"] as const;

export const MESSAGE_TYPES = [
  "notification",
  "question",
  "request",
  "command",
  "response",
  "handoff",
  "broadcast",
] as const;

/** In the order in which a message passes them. */
export const MESSAGE_STATUSES = ["sent", "delivered", "read", "responded"] as const;

export const SEVERITIES = ["info", "warning", "critical"] as const;

export const ALL_JOB_STATUSES = ["ready", "processing", "in_review", "done", "failed", "cancelled"] as const;

export const ATTENTION_KINDS = [
  "handoff",
  "approval",
  "question",
  "review",
  "landing",
  "blocked",
  "loop",
  "budget",
  "stalled",
  "agent_error",
  "dead_letter",
  "vote",
  "overdue",
  "webhook",
  "urgent",
  "schedule",
  "trigger",
] as const;

export const OPEN_JOB_STATUSES: readonly (typeof ALL_JOB_STATUSES)[number][] = ["ready", "processing", "in_review"];

/** The `cause` of an `urgent` item. */
export const URGENT_CAUSES = { urgent: "Urgent mail", critical: "Critical broadcasts" } as const;
