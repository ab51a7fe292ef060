import { z } from "zod";
import type { Agent } from "./agents";
import type { Approval, AttentionItem } from "./attention";
import type { ErrorBody } from "./error-body";
import { Id, Label, PageQuery, Time } from "./fields";
import type { FileNotice } from "./files";
import type { Handoff } from "./handoffs";
import type { Job } from "./jobs";
import type { Delivery, Message, RequestState } from "./messages";
import type { Office, OwnPolicy } from "./offices";
import type { PushSubscription } from "./push";
import type { Proposal, Room, RoomMessage, Vote } from "./rooms";
import type { Sandbox } from "./sandboxes";
import type { Schedule, ScheduleRun } from "./schedules";
import type { Trigger, TriggerDelivery } from "./triggers";
import type { Activity, TurnSummary } from "./turns";
import type { Webhook } from "./webhooks";

/** The names are there when the program runs. What they carry is there only for the compiler. */
function carrying<Data>(): <const Type extends string>(...types: Type[]) => Record<Type, Data> {
  return (...types) => Object.fromEntries(types.map((type) => [type, undefined])) as never;
}

const EVENTS = {
  ...carrying<Office>()("office_created", "office_updated"),
  ...carrying<Office>()("office_budget_exceeded", "office_budget_resumed"),
  ...carrying<OwnPolicy>()("policy_updated"),
  ...carrying<Agent>()("agent_created", "agent_updated", "agent_removed", "token_rotated"),
  ...carrying<Agent>()("member_invited", "member_updated", "member_removed", "budget_exceeded", "budget_resumed"),
  ...carrying<Sandbox>()("sandbox_created", "sandbox_updated", "sandbox_removed"),
  ...carrying<Message>()("agent_message", "agent_broadcast", "urgent_interrupt", "message_held", "message_cancelled"),
  ...carrying<{ id: string; erased_at: string; quoted_in: string[] }>()("message_erased"),
  ...carrying<{ id: string }>()("urgent_seen"),
  ...carrying<Delivery>()("delivery_claimed", "delivery_acked", "delivery_requeued", "delivery_released"),
  ...carrying<Delivery>()("delivery_dead_lettered", "delivery_retried", "delivery_discarded", "message_read"),
  ...carrying<Delivery>()("delivery_deferred"),
  ...carrying<RequestState>()("request_answered", "request_timed_out", "request_failed", "request_cancelled"),
  ...carrying<RequestState>()("request_closed", "request_reopened"),
  ...carrying<TurnSummary>()("turn_started", "turn_updated", "turn_completed", "turn_failed"),
  ...carrying<{ root_id: string }>()("chain_held", "chain_resumed", "chain_stopped"),
  ...carrying<Job>()("job_created", "job_updated", "job_budget_exceeded", "job_budget_resumed"),
  ...carrying<Handoff>()("handoff_request", "handoff_updated", "handoff_accepted", "handoff_rejected"),
  ...carrying<Handoff>()("handoff_cancelled", "handoff_completed"),
  ...carrying<Room>()("collaboration_invite", "collaboration_joined", "collaboration_left", "context_update"),
  ...carrying<Room>()("collaboration_updated", "collaboration_ended"),
  ...carrying<RoomMessage>()("collaboration_message"),
  ...carrying<Proposal>()("proposal_created"),
  ...carrying<Vote>()("vote_cast"),
  ...carrying<Approval>()("approval_requested", "approval_allowed", "approval_denied", "approval_cancelled"),
  ...carrying<Approval>()("approval_revoked"),
  ...carrying<Schedule>()("schedule_created", "schedule_updated", "schedule_deleted"),
  ...carrying<ScheduleRun>()("schedule_ran", "schedule_skipped", "schedule_failed"),
  ...carrying<FileNotice>()("file_uploaded", "file_deleted"),
  ...carrying<AttentionItem>()("attention_opened", "attention_closed"),
  ...carrying<Webhook>()("webhook_created", "webhook_updated", "webhook_deleted"),
  ...carrying<Omit<Trigger, "url">>()("trigger_created", "trigger_updated", "trigger_deleted"),
  ...carrying<TriggerDelivery & { trigger_id: string }>()("trigger_fired", "trigger_refused"),
  ...carrying<PushSubscription>()("push_subscribed", "push_unsubscribed"),
  ...carrying<ErrorBody["error"]>()("action_refused"),
};

/** The `data` of each type of event: the resource as it stood after the change. */
export type EventData = typeof EVENTS;
export type EventType = keyof EventData;
export const EVENT_TYPES = Object.keys(EVENTS) as EventType[];

export type OfficeEvent<Type extends EventType = EventType> = {
  [T in Type]: {
    seq: number;
    type: T;
    channels: string[];
    actor_id: string | null;
    created_at: string;
    data: EventData[T];
  };
}[Type];

/** Frames that a stream carries without an `id`. They are not in the log, and are never replayed. */
export interface LiveData {
  /** An agent came online, said goodbye, or reported another status or task. */
  agent_status: { agent_id: string };
  turn_activity: { turn_id: string; agent_id: string; activity: Activity[] };
  /** A transcript has changed. Read it with `changed_after`. */
  turn_transcript: { turn_id: string; agent_id: string; revision: number };
  /** The cursor cannot be served. Read the state again; the stream goes on after `last_seq`. */
  reset: { last_seq: number };
}

export type LiveFrame<Type extends keyof LiveData = keyof LiveData> = {
  [T in Type]: { type: T; channels: string[]; created_at: string; data: LiveData[T] };
}[Type];

export type StreamFrame = OfficeEvent | LiveFrame;

export const OfficeEvent = z.object({
  seq: z.int(),
  type: z.string(),
  channels: z.array(z.string()),
  actor_id: Id.nullable(),
  created_at: Time,
  data: z.unknown().describe("The resource."),
}) as unknown as z.ZodType<OfficeEvent>;

const Channel = z
  .string()
  .max(300)
  .regex(/^(agent:.+|office:.+:messages|collab:.+)$/, {
    error: "must be agent:<id>, office:<id>:messages or collab:<id>",
  });

export const EventQuery = PageQuery.extend({
  order: z.enum(["asc", "desc"]).default("asc"),
  after: z.int().min(0).optional().describe("Only events with a higher `seq`. A stream also takes `Last-Event-ID`."),
  channel: z.array(Channel).max(100).optional().describe("Repeatable."),
  q: Label.optional().describe("Text in the event's type or data. Not for a stream."),
});
export type EventQuery = z.infer<typeof EventQuery>;

export const AuditQuery = EventQuery.pick({ channel: true, q: true }).extend({
  format: z.enum(["jsonl", "csv"]).default("jsonl"),
});
export type AuditQuery = z.infer<typeof AuditQuery>;
