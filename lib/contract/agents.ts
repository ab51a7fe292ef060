import { z } from "zod";
import { ACCESS_LEVELS } from "./choices";
import { AgentRef, clearable, Dollars, Id, Label, LongText, Note, PageQuery, Time, Title } from "./fields";
import { Handle } from "./handles";

export const AgentKind = z.enum(["agent", "human", "system"]);
export type AgentKind = z.infer<typeof AgentKind>;

export const Access = z.enum(ACCESS_LEVELS);
export type Access = z.infer<typeof Access>;

export const AgentStatus = z.enum(["idle", "working", "waiting", "blocked", "error", "paused", "offline"]);
export type AgentStatus = z.infer<typeof AgentStatus>;

export const PauseReason = z.enum(["person", "office", "budget", "usage_limit"]);
export type PauseReason = z.infer<typeof PauseReason>;

export const DeskJob = z.object({
  id: Id,
  number: z.int(),
  title: z.string(),
  stage: z.enum(["working", "over_budget", "checking", "reviewing", "landing"]),
});
export type DeskJob = z.infer<typeof DeskJob>;

export const Agent = z.object({
  id: Id,
  office_id: Id,
  kind: AgentKind,
  handle: z.string(),
  address: z.string().describe("What to put in `to`: the handle, or `slug/handle` in a partner office."),
  name: z.string(),
  role: z.string().nullable(),
  capabilities: z.array(z.string()),
  system_prompt: z.string().nullable().optional().describe("Shown to people, and to the agent itself."),
  sandbox: z.string().nullable().describe("The name of its sandbox."),
  sandbox_id: Id.nullable(),
  is_sub_agent: z.boolean(),
  owner_id: Id.nullable(),
  access: Access.nullable().describe("People only."),
  email: z.string().nullable().optional().describe("Shown to admins, and to the person."),
  can_command: z.boolean(),
  loop_guard: z.boolean(),
  daily_token_budget: z.int().nullable(),
  daily_cost_budget_usd: z.number().nullable(),
  topics: z.array(z.string()),
  sign_in: z.string().nullable(),
  status: AgentStatus,
  status_since: Time,
  current_task: z.string().nullable(),
  paused: z.boolean().describe("Whether a person paused it."),
  paused_reason: PauseReason.nullable(),
  paused_until: Time.nullable(),
  over_budget: z.boolean().describe("Whether a budget of its own is spent. The office's pauses it too."),
  waiting_for_place: z.boolean().describe("Whether `max_running_turns` keeps its next turn from starting."),
  retry_at: Time.nullable().describe("When mail whose last attempt failed will next be handed to it."),
  job: DeskJob.nullable().optional().describe("Shown to people: the job that it serves, or whose work is on its way."),
  unread_count: z.int(),
  queued_count: z.int(),
  waiting_on: z.array(z.string()).describe("The handles of those who owe it an answer."),
  tokens_today: z.int(),
  cost_today_usd: z.number(),
  cost_today_estimated: z.boolean().describe("Whether any of that is an estimate."),
  last_seen_at: Time.nullable(),
  created_at: Time,
  removed_at: Time.nullable(),
});
export type Agent = z.infer<typeof Agent>;

export const Token = z.object({ token: z.string().describe("Shown once.") });
export type Token = z.infer<typeof Token>;

export const AgentWithToken = Agent.extend(Token.shape);
export type AgentWithToken = z.infer<typeof AgentWithToken>;

export const AgentProfile = z.strictObject({
  name: Title.optional(),
  role: Label.optional(),
  capabilities: z.array(Title).max(100).optional(),
  system_prompt: LongText.optional(),
  can_command: z.boolean().optional().describe("Only admins set it."),
  loop_guard: z.boolean().optional().describe("`false` exempts a scripted agent from the chain limit."),
  daily_token_budget: z.int().min(0).nullable().optional().describe("Input plus output tokens a UTC day."),
  daily_cost_budget_usd: Dollars.nullable().optional().describe("What its turns may cost in a UTC day."),
});

export const NewAgent = z.strictObject({ handle: Handle, ...AgentProfile.shape });
export type NewAgent = z.infer<typeof NewAgent>;

const SandboxRef = Title.describe("A sandbox's name or UUID. The agent becomes a sub-agent there.");

export const CreateAgent = NewAgent.extend({ sandbox: SandboxRef.optional() });
export type CreateAgent = z.infer<typeof CreateAgent>;

export const TopicPattern = Label.regex(/^(?:(?:[^\s.*>]+|\*)\.)*(?:[^\s.*>]+|\*|>)$/, {
  error: 'must be a dotted name, where "*" is one segment and a last ">" is the rest, such as ci.*.failed',
});

const Topics = z.array(TopicPattern).max(100);

export const UpdateAgent = AgentProfile.extend({
  sandbox: SandboxRef.optional(),
  owner_id: AgentRef.optional().describe("Only admins set it."),
  sign_in: Title.optional().describe("A label. A usage limit pauses all of one owner's agents that have the same."),
  topics: Topics.optional().describe("Replaces its subscriptions."),
  paused: z.boolean().optional().describe("Reviewers may set it."),
  clear: clearable("sandbox", "sign_in"),
});
export type UpdateAgent = z.infer<typeof UpdateAgent>;

export const AgentQuery = PageQuery.extend({
  capability: Title.optional(),
  role: Title.optional(),
  status: AgentStatus.optional(),
  sandbox: Title.optional(),
  kind: AgentKind.optional(),
  scope: z.enum(["office", "partners"]).default("office"),
});
export type AgentQuery = z.infer<typeof AgentQuery>;

export const Heartbeat = z.strictObject({
  status: AgentStatus.exclude(["paused"]).optional().describe("Holds until the next one. `offline` says goodbye."),
  current_task: Note.optional().describe("Empty text, or the status `idle`, clears it."),
});
export type Heartbeat = z.infer<typeof Heartbeat>;

export const Subscriptions = z.strictObject({ topics: Topics });
export type Subscriptions = z.infer<typeof Subscriptions>;
