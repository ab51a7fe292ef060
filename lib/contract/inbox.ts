import { z } from "zod";
import { Id, Label, LongText, PageQuery, pageOf, Seconds, Time, Title, WaitSeconds } from "./fields";
import { LIMITS } from "./limits";
import { Message } from "./messages";

export const ClaimInbox = z.strictObject({
  limit: z.int().min(1).max(LIMITS.batch).default(1),
  wait_s: WaitSeconds.default(0),
  lease_s: Seconds.optional(),
});
export type ClaimInbox = z.infer<typeof ClaimInbox>;

export const Claim = z.object({
  id: Id.describe("The delivery."),
  lease: z.string(),
  lease_expires_at: Time,
  attempt: z.int(),
  message: Message,
});
export type Claim = z.infer<typeof Claim>;

export const Claims = z.object({ data: z.array(Claim) });
export type Claims = z.infer<typeof Claims>;

export const WatchInbox = z.strictObject({
  wait_s: WaitSeconds.default(0),
  known: z
    .array(Id)
    .max(2 * LIMITS.batch)
    .default([])
    .describe("Messages that do not end the wait."),
});
export type WatchInbox = z.infer<typeof WatchInbox>;

export const WaitingMail = z.object({
  waking: z.array(Id).describe("The newest 500 messages that would start a turn, or that end the caller's requests."),
  other: z.array(Id).describe("The newest 500 of the rest."),
});
export type WaitingMail = z.infer<typeof WaitingMail>;

export const Ack = z.strictObject({ lease: Title });
export type Ack = z.infer<typeof Ack>;

export const Extend = Ack.extend({
  lease_s: Seconds.optional().describe("By default, as long as the claim asked for."),
});
export type Extend = z.infer<typeof Extend>;

export const Nack = Ack.extend({ error: LongText.optional() });
export type Nack = z.infer<typeof Nack>;

export const AckBatch = z.strictObject({ items: z.array(Ack.extend({ id: Id })).max(LIMITS.batch) });
export type AckBatch = z.infer<typeof AckBatch>;

export const AckResult = z.object({ acked: z.array(Id), lost: z.array(Id) });
export type AckResult = z.infer<typeof AckResult>;

export const DeathReason = z.enum(["max_attempts", "lease_expired", "fatal", "agent_removed", "policy_revoked"]);
export type DeathReason = z.infer<typeof DeathReason>;

export const DeadLetter = z.object({
  id: Id.describe("The delivery."),
  agent_id: Id,
  agent_handle: z.string(),
  attempt: z.int(),
  reason: DeathReason,
  error: z.string().nullable(),
  cannot_retry: z.string().nullable().describe("Why a retry would be refused. Null if it would not be."),
  message: Message,
  created_at: Time.describe("When it died."),
});
export type DeadLetter = z.infer<typeof DeadLetter>;

export const DeadLetterQuery = PageQuery.extend({
  q: Label.optional().describe("Text in the message, the error, or the handle of either party."),
  id: Id.optional().describe("Only this one, or none once it is settled."),
});
export type DeadLetterQuery = z.infer<typeof DeadLetterQuery>;

export const DeadLetterPage = pageOf(DeadLetter).extend({ total: z.int() });
export type DeadLetterPage = z.infer<typeof DeadLetterPage>;
