import { and, eq, isNotNull, isNull, lt, ne, sql } from "drizzle-orm";
import {
  agents,
  deliveries,
  events,
  messages,
  proposals,
  requests,
  roomMessages,
  rooms,
  turnActivity,
  turns,
} from "@/db/schema";
import { anyOf } from "@/db/statements";
import { inEach, type Tx } from "../scope";

const AT_ONCE = 1000;

/** Erases the text of old messages, rooms and turns, and its copies in the log. Says whether more may follow. */
export async function eraseOldText(tx: Tx, cutoff: Date): Promise<boolean> {
  const erased: number[] = [];
  for (const erase of [eraseMessages, eraseRoomMessages, eraseRoomWork, eraseTurns])
    erased.push(await erase(tx, cutoff));
  return erased.includes(AT_ONCE);
}

function idsOf(rows: { id: string }[]): string[] {
  return rows.map(({ id }) => id);
}

async function eraseFromEvents({ db }: Tx, ids: string[], blank: object): Promise<void> {
  const data = sql`(${events.data}::jsonb || ${JSON.stringify(blank)}::text::jsonb)::json`;
  await db.update(events).set({ data }).where(anyOf(events.message_id, ids));
}

/** Mail that is still on its way to an agent, a dead letter and an open request keep their text until they are settled. */
async function eraseMessages(tx: Tx, cutoff: Date): Promise<number> {
  const { db, now, office } = tx;
  const settled = sql`not exists (select from ${requests} r where r.message_id = agent_messages.id and r.open) and not exists (
    select from ${deliveries} d join ${agents} a on a.id = d.agent_id
    where d.message_id = agent_messages.id and d.state in ('queued', 'leased', 'held', 'dead') and a.kind = 'agent'
  )`;
  const old = and(
    eq(messages.office_id, office.id),
    lt(messages.created_at, cutoff),
    isNull(messages.erased_at),
    settled,
  );
  const rows = await db
    .select({ id: messages.id, partner: messages.partner_office_id })
    .from(messages)
    .where(old)
    .limit(AT_ONCE);
  if (rows.length === 0) return 0;
  inEach(tx, ...rows.map(({ partner }) => partner));

  const blank = { subject: null, content: "", data: null, context: null, erased_at: now };
  await db
    .update(messages)
    .set(blank)
    .where(anyOf(messages.id, idsOf(rows)));
  await db
    .update(deliveries)
    .set({ error: null })
    .where(and(anyOf(deliveries.message_id, idsOf(rows)), isNotNull(deliveries.error)));
  await eraseFromEvents(tx, idsOf(rows), blank);
  return rows.length;
}

async function eraseRoomMessages(tx: Tx, cutoff: Date): Promise<number> {
  const { db, now, office } = tx;
  const old = and(eq(rooms.office_id, office.id), lt(roomMessages.created_at, cutoff), isNull(roomMessages.erased_at));
  const ids = idsOf(
    await db
      .select({ id: roomMessages.id })
      .from(roomMessages)
      .innerJoin(rooms, eq(rooms.id, roomMessages.session_id))
      .where(old)
      .limit(AT_ONCE),
  );
  await db.update(roomMessages).set({ content: "", erased_at: now }).where(anyOf(roomMessages.id, ids));
  await eraseFromEvents(tx, ids, { content: "" });
  return ids.length;
}

/** An ended room's task, proposals and result are copies of messages. Its shared context, with its decisions, stays. */
async function eraseRoomWork(tx: Tx, cutoff: Date): Promise<number> {
  const { db, office } = tx;
  const old = and(eq(rooms.office_id, office.id), lt(rooms.ended_at, cutoff), ne(rooms.task, ""));
  const ids = idsOf(await db.select({ id: rooms.id }).from(rooms).where(old).limit(AT_ONCE));
  if (ids.length === 0) return 0;

  const blank = { task: "", result: null };
  await db.update(rooms).set(blank).where(anyOf(rooms.id, ids));
  await eraseFromEvents(tx, ids, { ...blank, proposals: [] });
  const made = await db.update(proposals).set({ content: "" }).where(anyOf(proposals.session_id, ids)).returning();
  await eraseFromEvents(tx, idsOf(made), { content: "" });
  return ids.length;
}

async function eraseTurns({ db, now, office }: Tx, cutoff: Date): Promise<number> {
  const old = and(eq(turns.office_id, office.id), lt(turns.ended_at, cutoff), isNull(turns.erased_at));
  const ids = idsOf(await db.select({ id: turns.id }).from(turns).where(old).limit(AT_ONCE));
  await db
    .update(turns)
    .set({ prompt: "", output: null, changes: null, error: null, erased_at: now })
    .where(anyOf(turns.id, ids));
  await db.delete(turnActivity).where(anyOf(turnActivity.turn_id, ids));
  return ids.length;
}
