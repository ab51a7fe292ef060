import { z } from "zod";
import { Changes } from "./changes";
import {
  AgentRef,
  capped,
  Dollars,
  Id,
  Label,
  LongText,
  PageQuery,
  Seconds,
  Time,
  TimeInput,
  WaitSeconds,
} from "./fields";
import { Attachment, AttachmentIds } from "./files";
import { JobRef } from "./jobs";
import { LIMITS } from "./limits";
import { Message } from "./messages";

export const TurnStatus = z.enum(["live", "completed", "failed"]);
export type TurnStatus = z.infer<typeof TurnStatus>;

export const FailReason = z.enum(["error", "fatal", "interrupted", "usage_limit", "agent_error"]);
export type FailReason = z.infer<typeof FailReason>;

export const Activity = z.strictObject({ kind: z.enum(["text", "tool", "notice"]), text: z.string() });
export type Activity = z.infer<typeof Activity>;

const Tokens = z.int().min(0).max(1_000_000_000_000);

export const Usage = z.strictObject({
  input_tokens: Tokens.default(0).describe("Input that was not read from a cache. Cache writes belong here."),
  cached_tokens: Tokens.optional().describe("Input that was read from a cache. It is not part of `input_tokens`."),
  output_tokens: Tokens.default(0).describe("Output, with thinking."),
  model: Label.optional().describe("The vendor's name for the model, such as `gpt-5`. It sets the estimate's prices."),
  cost_usd: Dollars.optional().describe("What this turn alone cost. If absent, it is estimated from the tokens."),
});
export type Usage = z.infer<typeof Usage>;

export const TurnSummary = z.object({
  id: Id,
  office_id: Id,
  agent_id: Id,
  status: TurnStatus,
  request_id: Id.nullable().describe("The request being served."),
  root_id: Id,
  attempt: z.int(),
  after_error: z
    .boolean()
    .describe("Whether the last attempt at this work failed, so a conversation is not to be trusted."),
  lease_expires_at: Time,
  job_id: Id.nullable().describe("The job that it serves, and to which its cost is charged."),
  usage: Usage.nullable().describe("As it was reported."),
  cost_usd: z.number().nullable().describe("The reported cost, or else the estimate."),
  cost_estimated: z.boolean(),
  reason: z.enum([...FailReason.options, "lease_expired"]).nullable(),
  created_at: Time,
  ended_at: Time.nullable(),
});
export type TurnSummary = z.infer<typeof TurnSummary>;

export const Turn = TurnSummary.extend({
  prompt: z.string(),
  activity: z.array(z.object({ ...Activity.shape, created_at: Time })).describe("The last 200 entries."),
  output: z.string().nullable(),
  changes: Changes.nullable(),
  attachments: z.array(Attachment).describe("The files of its output."),
  error: z.string().nullable(),
});
export type Turn = z.infer<typeof Turn>;

export const TurnJob = z.object({
  id: Id,
  number: z.int(),
  title: z.string(),
  role: z
    .enum(["owner", "delegate", "reviewer"])
    .describe("`delegate` if the turn serves a request that was made for the job."),
});
export type TurnJob = z.infer<typeof TurnJob>;

export const TurnFile = Attachment.extend({
  message_id: Id,
  background: z.boolean().describe("Whether its message is only quoted from earlier, and is not the task or new mail."),
});
export type TurnFile = z.infer<typeof TurnFile>;

export const StartedTurn = Turn.extend({
  messages: z.array(Message).describe("The mail that the prompt holds."),
  files: z.array(TurnFile).describe("The attachments of all the messages that the prompt quotes."),
  job: TurnJob.nullable().describe("The job that the turn serves, directly or through delegations."),
});
export type StartedTurn = z.infer<typeof StartedTurn>;

export const StartTurn = z.strictObject({ wait_s: WaitSeconds.default(0), lease_s: Seconds.optional() });
export type StartTurn = z.infer<typeof StartTurn>;

export const TurnHeartbeat = z.strictObject({ activity: z.array(Activity).max(LIMITS.batch).default([]) });
export type TurnHeartbeat = z.infer<typeof TurnHeartbeat>;

export const TurnPulse = z.object({
  interrupt: z.boolean().describe("If true, stop the model and fail the turn as `interrupted`."),
  reason: z.enum(["urgent", "paused", "cancelled", "restart"]).nullable(),
  steering: z.boolean().optional().describe("Present when a person's message waits to be given to the running model."),
  lease_expires_at: Time,
});
export type TurnPulse = z.infer<typeof TurnPulse>;

export const CompleteTurn = z.strictObject({
  output: LongText.default(""),
  footnote: z
    .string()
    .max(LIMITS.footnoteCharacters)
    .optional()
    .describe(
      "What the runner has to say about the work. It follows the answer, if the output is one, and asks nobody.",
    ),
  usage: Usage.optional(),
  changes: capped(Changes).optional(),
  attachments: AttachmentIds.optional(),
});
export type CompleteTurn = z.infer<typeof CompleteTurn>;

export const TurnResult = z.object({ messages: z.array(Message).describe("What the output sent.") });
export type TurnResult = z.infer<typeof TurnResult>;

export const FailTurn = z.strictObject({
  reason: FailReason.describe(
    "`agent_error`: it can do no work, as with a bad key. No attempt is spent, and it shows as `error`.",
  ),
  error: LongText.optional(),
  retry_at: TimeInput.optional().describe(
    "For `usage_limit`: no turn starts before it. Five minutes from now if absent, and 30 seconds at least.",
  ),
  usage: Usage.optional(),
  changes: capped(Changes)
    .optional()
    .describe("The work so far. It is kept as an attempt of a job that was taken away."),
});
export type FailTurn = z.infer<typeof FailTurn>;

export const TurnQuery = PageQuery.extend({
  agent: AgentRef.optional(),
  status: TurnStatus.optional(),
  request_id: Id.optional(),
  root_id: Id.optional(),
  job_id: JobRef.optional(),
  q: Label.optional().describe("Text that the prompt, output or error contains, in any letter case."),
});
export type TurnQuery = z.infer<typeof TurnQuery>;
