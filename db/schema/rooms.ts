import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { RoomEndReason, RoomMode, RoomResult, RoomStatus, SharedContext, SwarmPhase } from "../../lib/contract";
import { agents } from "./agents";
import { crewfloor, json, time, wholeNumber } from "./columns";
import { offices } from "./offices";

export const rooms = crewfloor
  .table(
    "collaboration_sessions",
    {
      id: uuid().primaryKey(),
      office_id: uuid()
        .notNull()
        .references(() => offices.id),
      seq: wholeNumber().notNull(),
      title: text().notNull(),
      status: text().$type<RoomStatus>().notNull().default("active"),
      mode: text().$type<RoomMode>().notNull(),
      private: boolean().notNull(),
      participants: uuid().array().notNull(),
      /** The offices from which guests have come, whose rosters are needed to name them. */
      guest_office_ids: uuid().array().notNull(),
      leader_id: uuid(),
      task: text(),
      shared_context: json().$type<SharedContext>().notNull(),
      context_version: integer().notNull().default(1),
      timeout_s: doublePrecision(),
      quorum: integer(),
      max_rounds: integer().notNull(),
      round: integer().notNull().default(1),
      phase: text().$type<SwarmPhase>(),
      /** Fixed at the start of each round. */
      voters: uuid().array().notNull().default([]),
      result: json().$type<RoomResult>(),
      winning_proposal_id: uuid(),
      created_by: uuid().notNull(),
      created_at: time().notNull(),
      updated_at: time().notNull(),
      ended_at: time(),
      end_reason: text().$type<RoomEndReason>(),
      ended_by: uuid(),
    },
    (t) => [
      index("rooms_by_seq").on(t.office_id, t.seq),
      index("rooms_active").on(t.office_id).where(sql`status = 'active'`),
    ],
  )
  .enableRLS();

const saidInRoom = () => ({
  id: uuid().primaryKey(),
  session_id: uuid()
    .notNull()
    .references(() => rooms.id),
  agent_id: uuid()
    .notNull()
    .references(() => agents.id),
  created_at: time().notNull(),
});

export const roomMessages = crewfloor
  .table(
    "collaboration_messages",
    {
      ...saidInRoom(),
      seq: wholeNumber().notNull(),
      content: text().notNull(),
      /** Counts towards its author's rate limit, as an answer to the room's request does not. */
      metered: boolean().notNull(),
      erased_at: time(),
    },
    (t) => [
      index("room_messages_by_seq").on(t.session_id, t.seq),
      index("room_messages_in_order").on(t.seq),
      index("room_messages_metered").on(t.agent_id, t.created_at).where(sql`metered`),
    ],
  )
  .enableRLS();

export const proposals = crewfloor
  .table(
    "proposals",
    { ...saidInRoom(), round: integer().notNull(), number: integer().notNull(), content: text().notNull() },
    (t) => [uniqueIndex("proposals_one_each").on(t.session_id, t.round, t.agent_id)],
  )
  .enableRLS();

export const votes = crewfloor
  .table(
    "votes",
    {
      ...saidInRoom(),
      round: integer().notNull(),
      proposal_id: uuid()
        .notNull()
        .references(() => proposals.id),
    },
    (t) => [uniqueIndex("votes_one_each").on(t.session_id, t.round, t.agent_id)],
  )
  .enableRLS();

export type RoomRow = typeof rooms.$inferSelect;
export type RoomMessageRow = typeof roomMessages.$inferSelect;
export type VoteRow = typeof votes.$inferSelect;
