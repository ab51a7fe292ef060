import { z } from "zod";
import { AgentKind } from "./agents";
import { Changes } from "./changes";
import { MESSAGE_STATUSES, MESSAGE_TYPES, SEVERITIES } from "./choices";
import {
  AgentRef,
  Content,
  Count,
  capped,
  Id,
  identityClaims,
  Label,
  PageQuery,
  Path,
  pageOf,
  Seconds,
  Time,
  TimeInput,
  Title,
  WaitSeconds,
} from "./fields";
import { Attachment, AttachmentIds } from "./files";
import { LIMITS } from "./limits";
import { Priority, PriorityInput } from "./priority";

export const MessageType = z.enum(MESSAGE_TYPES);
export type MessageType = z.infer<typeof MessageType>;

export const MessageStatus = z.enum(MESSAGE_STATUSES);
export type MessageStatus = z.infer<typeof MessageStatus>;

export const Severity = z.enum(SEVERITIES);
export type Severity = z.infer<typeof Severity>;

export const RequestOutcome = z.enum(["pending", "responded", "timed_out", "failed", "cancelled"]);
export type RequestOutcome = z.infer<typeof RequestOutcome>;

export const Outcome = z.enum([...RequestOutcome.options, "would_deadlock"]);
export type Outcome = z.infer<typeof Outcome>;

export const DeliveryState = z.enum(["queued", "leased", "acked", "held", "dead", "discarded"]);
export type DeliveryState = z.infer<typeof DeliveryState>;

export const Steering = z.enum(["waiting", "injected", "next_turn"]);
export type Steering = z.infer<typeof Steering>;

export const CodeSnippet = z.strictObject({
  file: Path.optional(),
  line_start: Count.optional(),
  line_end: Count.optional(),
  content: z.string(),
});

export const ContextInput = z.strictObject({
  job_id: Label.optional(),
  pr_number: Count.optional(),
  files: z.array(Path).optional(),
  code_snippets: z.array(CodeSnippet).optional(),
  changes: Changes.optional(),
  metadata: z.record(z.string(), z.unknown()).optional(),
});

export const MessageContext = z.object({
  ...ContextInput.shape,
  handoff_id: Id.optional(),
  session_id: Id.optional(),
  from_peer: z
    .boolean()
    .optional()
    .describe("True if an A2A peer wrote it, with the token of the person who is its sender."),
});
export type MessageContext = z.infer<typeof MessageContext>;

export const Message = z.object({
  id: Id,
  office_id: Id,
  seq: z.int().describe("The number of the event that recorded it in this office."),
  from_agent_id: Id,
  from_handle: z.string().describe("`slug/handle` if the sender is in a partner office."),
  from_kind: AgentKind,
  from_sandbox: z.string().nullable(),
  to_agent_id: Id.nullable(),
  to_handle: z.string().nullable(),
  to_sandbox: z.string().nullable(),
  message_type: MessageType,
  priority: Priority,
  priority_level: z.int(),
  subject: z.string().nullable(),
  content: z.string(),
  data: z.unknown(),
  choices: z.array(z.string()).nullable().describe("Answers that a question offers. Any other is allowed too."),
  context: MessageContext.nullable(),
  attachments: z.array(Attachment),
  topic: z.string().nullable(),
  severity: Severity.nullable(),
  reply_to: Id.nullable(),
  correlation_id: z.string().nullable(),
  parent_id: Id.nullable().describe("The request for which this one was delegated."),
  root_id: Id.describe("The message that started its chain."),
  requires_response: z.boolean(),
  deadline_at: Time.nullable(),
  outcome: RequestOutcome.nullable().describe("Requests only."),
  open: z.boolean().describe("Whether it is a request that its recipient still has to answer."),
  status: MessageStatus.describe("Of a broadcast: the reader's own, else that of the slowest recipient."),
  delivery_state: DeliveryState.nullable().describe("Of a broadcast: the reader's own, else `held` or null."),
  steering: Steering.optional().describe("Present if it steers work under way: how it reaches the agent."),
  read_at: Time.nullable(),
  cancelled_at: Time.nullable(),
  erased_at: Time.nullable().describe("When retention erased its text."),
  created_at: Time,
});
export type Message = z.infer<typeof Message>;

export const Delivery = z.object({
  id: Id,
  message_id: Id,
  agent_id: Id,
  state: DeliveryState,
  status: MessageStatus,
  steering: Steering.optional(),
  attempt: z.int(),
  available_at: Time.describe("When it may next be claimed."),
  lease_expires_at: Time.nullable(),
  read_at: Time.nullable(),
});
export type Delivery = z.infer<typeof Delivery>;

export const MessageDetail = Message.extend({ deliveries: z.array(Delivery) });
export type MessageDetail = z.infer<typeof MessageDetail>;

export const RequestState = z.object({
  message_id: Id,
  outcome: RequestOutcome,
  open: z.boolean(),
  response_id: Id.nullable(),
});
export type RequestState = z.infer<typeof RequestState>;

export const Answer = z.object({ outcome: Outcome, response: Message.nullable() });
export type Answer = z.infer<typeof Answer>;

export const SentMessage = Message.extend({
  outcome: Outcome.nullable(),
  response: Message.nullable().optional().describe("Present when the send had `wait_s`."),
  unheard: z.boolean().optional().describe("Present when it was sent to a topic and reached no subscriber."),
});
export type SentMessage = z.infer<typeof SentMessage>;

export const Topic = Label.regex(/^[^\s.*>]+(?:\.[^\s.*>]+)*$/, { error: "must be a dotted name such as ci.failed" });

export const Reply = z.strictObject({
  content: Content,
  subject: Label.optional(),
  data: capped(z.unknown()).optional().describe("Any JSON."),
  context: capped(ContextInput).optional(),
  attachments: AttachmentIds.optional(),
  priority: PriorityInput.optional(),
  ...identityClaims,
});
export type Reply = z.infer<typeof Reply>;

const Address = Title.describe("An agent, `any:<capability or role>`, `sandbox:<name>`, or `all`.");

/** Letters with no glyph (but those of a flag such as Scotland's), a turn of direction, or a run of invisible marks. */
function hidesText(text: string): boolean {
  const unflagged = text.replace(/\u{1f3f4}[\u{e0061}-\u{e007a}]{5}\u{e007f}/gu, "");
  return /[\u{e0000}-\u{e007f}\u202d\u202e]|\p{Default_Ignorable_Code_Point}{3}/u.test(unflagged);
}

/** A press sends it as the person's own words, so the button must show all of them. */
const Choice = Title.refine((text) => !hidesText(text), { error: "must not hold characters that cannot be seen" });

const Choices = z
  .array(Choice)
  .min(2)
  .max(10)
  .refine((texts) => new Set(texts.map((text) => text.trim().normalize())).size === texts.length, {
    error: "must all be different",
  })
  .describe("For a question: answers that a person can give with one press. They may still write another.");

export const BatchMessage = z.strictObject({
  to: Address.optional(),
  to_agent_id: Address.optional().describe("Another name for `to`."),
  message_type: MessageType.optional(),
  ...Reply.shape,
  choices: Choices.optional(),
  reply_to: Id.optional(),
  correlation_id: Label.optional(),
  topic: Topic.optional(),
  severity: Severity.optional(),
  requires_response: z.boolean().optional(),
  timeout_s: Seconds.optional(),
  fallback_to: Address.optional().describe("Asked once if the recipient times out or fails."),
});
export type BatchMessage = z.infer<typeof BatchMessage>;

export const SendMessage = BatchMessage.extend({ wait_s: WaitSeconds.optional() });
export type SendMessage = z.infer<typeof SendMessage>;

export const SendBatch = z.strictObject({ messages: z.array(BatchMessage).min(1).max(LIMITS.batch) });
export type SendBatch = z.infer<typeof SendBatch>;

export const MessageList = z.object({ data: z.array(Message) });
export type MessageList = z.infer<typeof MessageList>;

export const MessageQuery = PageQuery.extend({
  from: AgentRef.optional(),
  to: AgentRef.optional(),
  message_type: MessageType.optional(),
  priority: PriorityInput.optional(),
  status: MessageStatus.optional(),
  severity: Severity.optional(),
  topic: Label.optional(),
  correlation_id: Label.optional(),
  root_id: Id.optional(),
  open: z.boolean().optional().describe("`true` for requests that still await an answer."),
  since: TimeInput.optional(),
  q: Label.optional().describe("Words that must all be in the subject or content, in any order and letter case."),
});
export type MessageQuery = z.infer<typeof MessageQuery>;

export const AgentMessageQuery = MessageQuery.extend({ unread: z.boolean().optional() });
export type AgentMessageQuery = z.infer<typeof AgentMessageQuery>;

export const AgentMessages = pageOf(Message).extend({ unread_count: z.int() });
export type AgentMessages = z.infer<typeof AgentMessages>;

export const WaitQuery = z.strictObject({ wait_s: WaitSeconds.default(0) });
export type WaitQuery = z.infer<typeof WaitQuery>;
