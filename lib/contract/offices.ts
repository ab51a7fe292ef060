import { z } from "zod";
import { AgentRef, Count, Dollars, Id, Note, Seconds, Time, Title } from "./fields";
import { isUuid } from "./is-uuid";

const Limit = Count.min(1).nullable();
const Days = z.number().positive().max(36_500).nullable();

export const Settings = z.strictObject({
  messages_per_minute: Limit.describe("Messages that one agent may write in any 60 seconds."),
  max_concurrent_requests: Limit.describe("Requests that one agent may have open."),
  max_chain_messages: Limit.describe("Messages that agents may write in one chain before a person is asked."),
  daily_cost_budget_usd: Dollars.nullable().describe("What the office's turns may cost in a UTC day."),
  max_running_turns: Limit.describe("Turns that may run at once. One that waits for someone does not count."),
  stall_after_s: Seconds.nullable().describe("Time without activity after which a live turn is shown to a person."),
  lease_s: Seconds.describe("How long a claim or a turn lasts unless it is extended."),
  max_attempts: Limit.describe("Attempts at a delivery before it becomes a dead letter."),
  retry_base_s: z.number().min(0).max(300).describe("The wait before the first retry. It doubles, up to 300."),
  offline_after_s: Seconds.describe("Silence after which an agent counts as offline."),
  overdue_after_s: Seconds.nullable().describe("Neglect after which an open request is shown to a person."),
  request_timeout_s: Seconds.nullable().describe("The deadline of a request that names none."),
  handoff_approval: z.enum(["either", "human"]).describe("`human` lets only a reviewer accept a handoff."),
  job_review: z.enum(["human", "owner"]).describe("`owner` lets an agent close any job that it owns, with no review."),
  max_fix_rounds: Count.describe(
    "Times that a failed check or an agent's review sends a job back before a person is asked.",
  ),
  max_handoff_returns: Count.nullable().describe("Times that a job may go back to someone who held it."),
  default_agent: AgentRef.nullable().describe("Who gets what a person types with no `@handle`."),
  max_file_storage_mb: Limit.describe("MiB that the office's files may take up together."),
  audit_retention_days: Days.describe("Days for which events are kept."),
  message_retention_days: Days.describe("Days after which the text of settled messages is erased."),
  mask_secrets: z
    .boolean()
    .describe("Whether tokens and vendors' keys become `[hidden secret]` before a text is stored."),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  messages_per_minute: 100,
  max_concurrent_requests: 10,
  max_chain_messages: 100,
  daily_cost_budget_usd: 100,
  max_running_turns: null,
  stall_after_s: 900,
  lease_s: 60,
  max_attempts: 5,
  retry_base_s: 1,
  offline_after_s: 45,
  overdue_after_s: 600,
  request_timeout_s: null,
  handoff_approval: "either",
  job_review: "human",
  max_fix_rounds: 3,
  max_handoff_returns: 0,
  default_agent: null,
  max_file_storage_mb: 2048,
  audit_retention_days: 90,
  message_retention_days: null,
  mask_secrets: true,
};

export const SettingsPatch = Settings.partial().describe("Merged into the present settings. `null` lifts a limit.");

export const Slug = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, { error: 'must be 1 to 63 ASCII letters, digits, "-" or "_"' })
  .refine((slug) => !isUuid(slug), { error: "must not look like a UUID" });

export const OfficeStatus = z.enum(["active", "paused", "archived"]);
export type OfficeStatus = z.infer<typeof OfficeStatus>;

export const Office = z.object({
  id: Id,
  slug: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  rules: z.string().nullable().describe("What every agent is told, in its team prompt and briefing."),
  status: OfficeStatus,
  settings: Settings,
  cost_today_usd: z.number().describe("What its turns have cost since UTC midnight."),
  cost_today_estimated: z.boolean().describe("Whether any of that is an estimate."),
  cost_limit_today_usd: z
    .number()
    .nullable()
    .describe("The daily budget, plus what had been spent at today's last `resume`."),
  over_budget: z.boolean(),
  last_seq: z.int().describe("The newest event. Read it first, then the data, then stream `after` it."),
  created_at: Time,
});
export type Office = z.infer<typeof Office>;

export const CreateOffice = z.strictObject({
  name: Title,
  slug: Slug.optional().describe("Made from the name if absent. It never changes."),
  description: Note.optional(),
  rules: Note.optional().describe("For every agent's team prompt and briefing. An empty text removes them."),
  settings: SettingsPatch.optional(),
});
export type CreateOffice = z.infer<typeof CreateOffice>;

export const UpdateOffice = CreateOffice.omit({ slug: true }).partial().extend({ status: OfficeStatus.optional() });
export type UpdateOffice = z.infer<typeof UpdateOffice>;

export const SharedResource = z.enum(["documents", "code"]);
export type SharedResource = z.infer<typeof SharedResource>;

export const SetPolicy = z.strictObject({
  can_collaborate_with: z.array(Slug).max(500).default([]),
  can_share_resources: z.array(SharedResource).max(10).default([]),
  exposed_roles: z.array(Title).max(500).optional().describe("Partners reach only agents with these roles."),
});
export type SetPolicy = z.infer<typeof SetPolicy>;

export const OwnPolicy = z.object({
  can_collaborate_with: z.array(z.string()),
  can_share_resources: z.array(SharedResource),
  exposed_roles: z.array(z.string()).nullable(),
  partners: z.array(z.string()).describe("Those of `can_collaborate_with` that list this office too."),
});
export type OwnPolicy = z.infer<typeof OwnPolicy>;

export const Policy = OwnPolicy.extend({
  asked_by: z.array(z.string()).describe("Offices that list this one, and that it does not list."),
  archived: z
    .array(z.string())
    .describe("Those of `can_collaborate_with` that list this office too, but are archived."),
});
export type Policy = z.infer<typeof Policy>;
