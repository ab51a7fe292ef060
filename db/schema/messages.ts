import { sql } from "drizzle-orm";
import {
  boolean,
  doublePrecision,
  index,
  integer,
  primaryKey,
  smallint,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type {
  AgentKind,
  Attachment,
  DeathReason,
  DeliveryState,
  MessageContext,
  MessageType,
  RequestOutcome,
  Severity,
  Steering,
} from "../../lib/contract";
import { crewfloor, json, time, wholeNumber } from "./columns";

/**
 * Written once. Only cancelling and retention touch a row again; all other state is in `deliveries` and `requests`.
 * Messages, deliveries and events have no foreign keys, whose checks cost as much as the inserts. One statement writes
 * a message with its deliveries, under the office's lock, and no row that they point at is ever deleted.
 */
export const messages = crewfloor
  .table(
    "agent_messages",
    {
      id: uuid().primaryKey(),
      /** The sender's office. */
      office_id: uuid().notNull(),
      seq: wholeNumber().notNull(),
      /** Set when the recipient is in a partner office, where the message has a number of its own. */
      partner: json().$type<{ from_slug: string; to_slug: string }>(),
      partner_office_id: uuid(),
      partner_seq: wholeNumber(),
      from_agent_id: uuid().notNull(),
      from_handle: text().notNull(),
      from_kind: text().$type<AgentKind>().notNull(),
      from_sandbox: text(),
      from_sandbox_id: uuid(),
      /** The sender was a strict sub-agent, so a broadcast of its stays in its sandbox. */
      from_enclosed: boolean().notNull(),
      to_agent_id: uuid(),
      to_handle: text(),
      to_sandbox: text(),
      message_type: text().$type<MessageType>().notNull(),
      level: smallint().notNull(),
      subject: text(),
      content: text().notNull(),
      choices: json().$type<string[]>(),
      data: json(),
      context: json().$type<MessageContext>(),
      attachments: json().$type<Attachment[]>(),
      topic: text(),
      severity: text().$type<Severity>(),
      reply_to: uuid(),
      correlation_id: text(),
      parent_id: uuid(),
      root_id: uuid().notNull(),
      /** Shared by all that `reply_to` and `parent_id` link, so that a thread is one index scan. */
      thread_id: uuid().notNull(),
      /** Counts towards its chain's limit. */
      guarded: boolean().notNull(),
      /** Counts towards its sender's rate limit. */
      metered: boolean().notNull(),
      created_at: time().notNull(),
      cancelled_at: time(),
      erased_at: time(),
    },
    (t) => [
      uniqueIndex("messages_by_seq").on(t.office_id, t.seq),
      index("messages_by_partner_seq").on(t.partner_office_id, t.partner_seq).where(sql`partner_office_id is not null`),
      index("messages_by_sender").on(t.from_agent_id, t.seq),
      index("messages_broadcast").on(t.office_id, t.seq).where(sql`to_agent_id is null`),
      index("messages_by_thread").on(t.thread_id),
      index("messages_by_root").on(t.root_id),
      index("messages_by_time").on(t.office_id, t.created_at),
      index("messages_metered").on(t.from_agent_id, t.created_at).where(sql`metered`),
      index("messages_by_correlation").on(t.correlation_id).where(sql`correlation_id is not null`),
    ],
  )
  .enableRLS();

/**
 * How a delivery enters a turn: it may `start` one; it can only `ride` along; it is an `outcome`, which waits for the
 * other outcomes of its task; or it is a `correction`, which says why a turn's output was not sent.
 */
export type Cue = "start" | "ride" | "outcome" | "correction";

export const deliveries = crewfloor
  .table(
    "deliveries",
    {
      id: uuid().primaryKey(),
      /** The recipient's office, and the message's number there. */
      office_id: uuid().notNull(),
      seq: wholeNumber().notNull(),
      message_id: uuid().notNull(),
      agent_id: uuid().notNull(),
      from_agent_id: uuid().notNull(),
      from_office_id: uuid().notNull(),
      level: smallint().notNull(),
      cue: text().$type<Cue>().notNull(),
      /** The task of the recipient's that this mail belongs to: its own message, unless an outcome or a correction. */
      task_id: uuid().notNull(),
      /** The request whose work a person's follow-up or correction steers, and how it reaches that work. */
      steers_id: uuid(),
      steering: text().$type<Steering>(),
      state: text().$type<DeliveryState>().notNull(),
      /** It was discarded while held, so its recipient never saw it and still may not. */
      withheld: boolean().notNull().default(false),
      /** The index of the furthest `MessageStatus` reached. It never falls. */
      progress: smallint().notNull().default(0),
      attempt: integer().notNull().default(0),
      available_at: time().notNull(),
      /** Kept after an ack, so that repeating the ack is recognised. */
      lease: uuid(),
      lease_s: doublePrecision(),
      /** Null while a turn holds it: the turn's own lease counts then. */
      lease_expires_at: time(),
      turn_id: uuid(),
      reason: text().$type<DeathReason>(),
      error: text(),
      read_at: time(),
      updated_at: time().notNull(),
    },
    (t) => [
      uniqueIndex("deliveries_by_message").on(t.message_id, t.agent_id),
      // Partial so that only a list can use it. Postgres takes an agent that its statistics lack to have no mail, and
      // would otherwise read all of that agent's to find one delivery.
      index("deliveries_received").on(t.agent_id, t.seq).where(sql`not withheld`),
      index("deliveries_continuing").on(t.task_id).where(sql`task_id <> message_id`),
      index("deliveries_steering").on(t.steers_id).where(sql`steers_id is not null`),
      index("deliveries_queued").on(t.agent_id, sql`level desc`, t.seq).where(sql`state = 'queued'`),
      index("deliveries_unsettled").on(t.agent_id, t.task_id).where(sql`state in ('queued', 'leased', 'held')`),
      index("deliveries_unread").on(t.agent_id, t.seq).where(sql`read_at is null and state in ('queued', 'leased')`),
      index("deliveries_in_hand").on(t.agent_id, t.updated_at).where(sql`state = 'leased'`),
      index("deliveries_failed").on(t.agent_id, t.available_at).where(sql`state = 'queued' and reason is not null`),
      index("deliveries_by_turn").on(t.turn_id).where(sql`turn_id is not null`),
      index("deliveries_dead").on(t.office_id, t.updated_at).where(sql`state = 'dead'`),
    ],
  )
  .enableRLS();

/**
 * How much mail each member has, so that nothing has to count it. Triggers on `deliveries` keep it exact, in the
 * statement that changes the mail and so under the office's lock. A member that has never had mail has no row.
 */
export const inboxCounts = crewfloor
  .table("inbox_counts", {
    agent_id: uuid().primaryKey(),
    /** Queued or leased, and not read. */
    unread: integer().notNull(),
    queued: integer().notNull(),
  })
  .enableRLS();

/** An urgent or critical message that a person has yet to see. The row is made with the message, and goes when they have. */
export const unseenUrgent = crewfloor
  .table(
    "unseen_urgent",
    { office_id: uuid().notNull(), member_id: uuid().notNull(), message_id: uuid().notNull() },
    (t) => [primaryKey({ columns: [t.office_id, t.member_id, t.message_id] })],
  )
  .enableRLS();

/** What a room wants from one of its requests. */
export type RoomPurpose = "mention" | "task" | "proposal" | "vote";

/** The state of a question, request or command. `outcome` is what the asker knows; `open` is what the recipient owes. */
export const requests = crewfloor
  .table(
    "requests",
    {
      message_id: uuid()
        .primaryKey()
        .references(() => messages.id),
      office_id: uuid().notNull(),
      to_office_id: uuid().notNull(),
      from_agent_id: uuid().notNull(),
      to_agent_id: uuid().notNull(),
      /** Who gave the job or the room's task that `system` is asking for. */
      giver_id: uuid(),
      /** The asker's task that waits for it: that of the turn that sent it, else a new one. Null for a fallback. */
      task_id: uuid(),
      outcome: text().$type<RequestOutcome>().notNull().default("pending"),
      open: boolean().notNull().default(true),
      response_id: uuid(),
      timeout_s: doublePrecision(),
      deadline_at: time(),
      /** The deadline, until it has fired. */
      due_at: time(),
      /** The address to fall back on, until it has been used. */
      fallback_to: text(),
      fallback_of: uuid(),
      job_id: uuid(),
      session_id: uuid(),
      /** `review` asks an agent to review a job that is another's. */
      purpose: text().$type<RoomPurpose | "review">(),
      created_at: time().notNull(),
      answered_at: time(),
    },
    (t) => [
      index("requests_awaited").on(t.from_agent_id).where(sql`open`),
      index("requests_owed").on(t.to_office_id, t.to_agent_id).where(sql`open`),
      index("requests_by_task").on(t.task_id),
      index("requests_by_original").on(t.fallback_of).where(sql`fallback_of is not null`),
      index("requests_by_room").on(t.session_id).where(sql`session_id is not null`),
      index("requests_due").on(t.due_at).where(sql`due_at is not null and outcome = 'pending' and open`),
      index("requests_answered").on(t.to_office_id, t.answered_at).where(sql`answered_at is not null`),
    ],
  )
  .enableRLS();

/**
 * An office's count of a chain. A chain of one message has no row. One that began with a job or a room post has no
 * root message until the first is written in it, which then takes `root_id` as its id.
 */
export const chains = crewfloor
  .table(
    "chains",
    {
      office_id: uuid().notNull(),
      root_id: uuid().notNull(),
      count: integer().notNull(),
      held_at: time(),
      /** For a job that an agent gave: the chain from which it descends, through however many other jobs. */
      origin_id: uuid(),
    },
    (t) => [
      primaryKey({ columns: [t.office_id, t.root_id] }),
      index("chains_held").on(t.office_id).where(sql`held_at is not null`),
    ],
  )
  .enableRLS();

/** The `wait_s` calls that are open on requests, for finding deadlocks. A dead server's rows simply expire. */
export const waits = crewfloor
  .table(
    "waits",
    { id: uuid().primaryKey(), agent_id: uuid().notNull(), request_id: uuid().notNull(), expires_at: time().notNull() },
    (t) => [index("waits_by_agent").on(t.agent_id)],
  )
  .enableRLS();

export type MessageRow = typeof messages.$inferSelect;
export type DeliveryRow = typeof deliveries.$inferSelect;
export type RequestRow = typeof requests.$inferSelect;
