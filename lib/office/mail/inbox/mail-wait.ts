import { and, eq, gt, min, type Placeholder, type SQL, sql } from "drizzle-orm";
import { firstRows } from "@/db/bounded-reads";
import type { Database } from "@/db/database";
import { type DeliveryRow, deliveries, type EventRow } from "@/db/schema";
import { oneOf, only } from "@/db/statements";
import { CrewfloorError, channel, type EventType } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { PAGE_BYTES } from "@/lib/office/core/paging";
import type { Scope } from "@/lib/office/core/scope";
import { readDeliveries } from "../deliveries/transitions";
import { deliveredBytes } from "../messages/select-messages";

export const INBOX_ORDER: SQL[] = [sql`${deliveries.level} desc`, sql`${deliveries.seq}`];

export function nextInInbox(db: Database, where: SQL | undefined, limit: number): Promise<DeliveryRow[]> {
  return readDeliveries(
    db,
    (columns) =>
      sql`select ${columns} from ${deliveries} where ${where} order by ${sql.join(INBOX_ORDER, sql`, `)} limit ${limit}`,
  );
}

/** `nextInInbox` for a caller that will load the messages: it ends where those pass `maxBytes`. */
export async function nextToRead(
  db: Database,
  where: SQL | undefined,
  limit: number,
  maxBytes: number = PAGE_BYTES,
): Promise<DeliveryRow[]> {
  return (await firstRows(db, deliveries, { where, orderBy: INBOX_ORDER, limit, maxBytes, bytes: deliveredBytes }))
    .rows;
}

export function queuedFor(agentId: string | Placeholder): SQL | undefined {
  return and(eq(deliveries.agent_id, agentId), oneOf(deliveries.state, "queued"));
}

const MAY_END_PAUSES: readonly EventType[] = ["office_updated", "office_budget_resumed", "job_budget_resumed"];

/** Whether an event could give this agent work: it concerns the agent, or it may have ended a pause. */
export function mayBringWork(agentId: string): (event: EventRow) => boolean {
  return ({ type, readers, channels }) =>
    MAY_END_PAUSES.includes(type) || (readers ? readers.includes(agentId) : channels.includes(`agent:${agentId}`));
}

/** The subjects of the events for which `mayBringWork` can hold. */
export function workSubjects(agentId: string): string[] {
  return [agentId, channel.agent(agentId), ...MAY_END_PAUSES];
}

/** When the agent's first retry comes due. */
export async function nextRetryAt({ db, now, actor }: Scope): Promise<Date | null> {
  const waiting = and(queuedFor(actor.id), gt(deliveries.available_at, now));
  return only(
    await db
      .select({ at: min(deliveries.available_at) })
      .from(deliveries)
      .where(waiting),
  ).at;
}

/** Call last in a transaction that hands out work: it undoes the handing if nobody is left to take it. */
export function requireListener({ signal }: Ctx): void {
  if (signal.aborted)
    throw new CrewfloorError("unavailable", "The connection closed, so nothing was claimed. Call again.");
}
