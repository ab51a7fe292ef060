import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Placeholders } from "@/db/prepared";
import { type RowReader, rowReader } from "@/db/row-reader";
import { type DeliveryRow, deliveries } from "@/db/schema";
import { anyOf, filteredTo, oneOf, timeParam } from "@/db/statements";
import { channel, type Delivery, type DeliveryState, type EventData, type EventType } from "@/lib/contract";
import { inEach, type Scope, type Tx } from "@/lib/office/core/scope";
import { iso, isoOrNull } from "@/lib/office/core/time";
import { PROGRESS, statusAt } from "../messages/message-view";

type DeliveryEvent = { [Type in EventType]: EventData[Type] extends Delivery ? Type : never }[EventType];

/** Neither handled nor given up: the states in which mail is still on its way. */
export const UNSETTLED: readonly DeliveryState[] = ["queued", "leased", "held"];

/** For the deliveries that a key of their own finds. */
export const unsettled: SQL = filteredTo(deliveries.state, ...UNSETTLED);

export function unsettledFor(agentId: string): SQL | undefined {
  return and(eq(deliveries.agent_id, agentId), oneOf(deliveries.state, ...UNSETTLED));
}

export const RELEASED = { lease: null, lease_expires_at: null, turn_id: null } as const;

/** The `steering` of mail that a turn begins with, or gives back. */
export const FOR_NEXT_TURN: SQL = sql`case when ${deliveries.steers_id} is not null then 'next_turn' end`;

export function deliveryView(row: DeliveryRow): Delivery {
  return {
    id: row.id,
    message_id: row.message_id,
    agent_id: row.agent_id,
    state: row.state,
    status: statusAt(row.progress),
    ...(row.steering && { steering: row.steering }),
    attempt: row.attempt,
    available_at: iso(row.available_at),
    lease_expires_at: isoOrNull(row.lease_expires_at),
    read_at: isoOrNull(row.read_at),
  };
}

export const readDeliveries: RowReader<DeliveryRow> = rowReader(deliveries);

export function selectDeliveries({ db }: Scope, ...conditions: (SQL | undefined)[]): Promise<DeliveryRow[]> {
  return readDeliveries(
    db,
    (columns) => sql`select ${columns} from ${deliveries} where ${and(...conditions)} order by seq`,
  );
}

export async function deliveryTo(scope: Scope, agentId: string, messageId: string): Promise<DeliveryRow | undefined> {
  return (await selectDeliveries(scope, eq(deliveries.message_id, messageId), eq(deliveries.agent_id, agentId)))[0];
}

export function atLeast(progress: number): SQL {
  return sql`greatest(${deliveries.progress}, ${sql.raw(String(progress))})`;
}

/** Returns the rows in the order given. */
export async function transition(
  tx: Tx,
  rows: DeliveryRow[],
  event: DeliveryEvent,
  change: PgUpdateSetSource<typeof deliveries>,
): Promise<DeliveryRow[]> {
  if (rows.length === 0) return [];
  // A partner's rows are touched only under its lock, or this could deadlock with a write of its own.
  for (const row of rows) inEach(tx, row.office_id, row.from_office_id);
  const update = tx.db
    .update(deliveries)
    .set({ updated_at: tx.now, ...change })
    .where(
      anyOf(
        deliveries.id,
        rows.map(({ id }) => id),
      ),
    );
  const updated = await readDeliveries(tx.db, (columns) => sql`${update.getSQL()} returning ${columns}`);

  const byId = new Map(updated.map((row) => [row.id, row]));
  return logged(
    tx,
    event,
    rows.flatMap(({ id }) => byId.get(id) ?? []),
  );
}

/** For a change that finds its own rows, all in the caller's office: `statement` is an update, with no read before it. */
export function preparedTransition<Params extends Record<string, unknown>>(
  event: DeliveryEvent,
  statement: (params: Placeholders<Params>) => SQL,
): (tx: Tx, params: Params) => Promise<DeliveryRow[]> {
  const run = readDeliveries.prepare<Params>((columns, params) => sql`${statement(params)} returning ${columns}`);
  return async (tx, params) =>
    logged(
      tx,
      event,
      (await run(tx.db, params)).sort((a, b) => b.level - a.level || a.seq - b.seq),
    );
}

/** Every change of a delivery's state ends here, so none goes unlogged. */
function logged(tx: Tx, event: DeliveryEvent, rows: DeliveryRow[]): DeliveryRow[] {
  for (const row of rows) {
    const readers = row.withheld ? [row.from_agent_id] : [row.from_agent_id, row.agent_id];
    for (const side of inEach(tx, row.office_id, row.from_office_id))
      side.emit(event, deliveryView(row), { readers, channels: [channel.agent(row.agent_id)] });
  }
  if (event === "delivery_requeued")
    tx.listeners.mailReturned(
      tx,
      rows.map(({ task_id }) => task_id),
    );
  return rows;
}

function readNow(tx: Tx, progress: number): PgUpdateSetSource<typeof deliveries> {
  return { progress: atLeast(progress), read_at: sql`coalesce(${deliveries.read_at}, ${timeParam(tx.now)})` };
}

export function acknowledge(tx: Tx, rows: DeliveryRow[], progress: number = PROGRESS.read): Promise<DeliveryRow[]> {
  return transition(tx, rows, "delivery_acked", { state: "acked", lease_expires_at: null, ...readNow(tx, progress) });
}

/** Marks mail read and leaves it where it is. */
export function noteRead(tx: Tx, rows: DeliveryRow[]): Promise<DeliveryRow[]> {
  return transition(tx, rows, "message_read", {
    ...readNow(tx, PROGRESS.read),
    updated_at: sql`${deliveries.updated_at}`,
  });
}

export function discard(tx: Tx, rows: DeliveryRow[]): Promise<DeliveryRow[]> {
  const withheld = sql`${deliveries.state} = 'held'`;
  return transition(tx, rows, "delivery_discarded", { state: "discarded", withheld, ...RELEASED });
}

/** Puts leased mail back at once. With `refund`, the attempt that its claim spent is given back. */
export function handBack(tx: Tx, rows: DeliveryRow[], { refund }: { refund: boolean }): Promise<DeliveryRow[]> {
  const attempt = sql`${deliveries.attempt} - ${Number(refund)}`;
  return transition(tx, rows, "delivery_requeued", { state: "queued", attempt, steering: FOR_NEXT_TURN, ...RELEASED });
}

/** An error may quote the message that it is about, and so is erased with it. */
export async function eraseDeliveryErrors({ db }: Tx, messageIds: string[]): Promise<void> {
  await db
    .update(deliveries)
    .set({ error: null })
    .where(and(anyOf(deliveries.message_id, messageIds), isNotNull(deliveries.error)));
}
