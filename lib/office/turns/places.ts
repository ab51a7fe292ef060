import { and, eq, gt, ne, not, sql } from "drizzle-orm";
import { agents, type DeliveryRow, deliveries, type EventRow, presence, turns } from "@/db/schema";
import { oneOf } from "@/db/statements";
import type { EventType } from "@/lib/contract";
import { pauseOf } from "@/lib/office/core/members/pause";
import { notePlaceInLine } from "@/lib/office/core/members/place-in-line";
import { isOnline } from "@/lib/office/core/members/presence";
import type { Scope } from "@/lib/office/core/scope";
import { plusSeconds } from "@/lib/office/core/time";
import { firstStarter } from "./turn-mail";
import { waitsForSomeone } from "./waiting-turns";

/** How long an agent keeps its standing between one call and the next. One that has died holds nobody up for longer. */
const BETWEEN_CALLS_S = 5;

/** A wait that begins, and an agent that leaves the line, log no event, so the first who has no place looks this often. */
export const PLACE_POLL_S = 2;

export const FREES_A_PLACE: readonly EventType[] = ["turn_completed", "turn_failed", "approval_requested"];

export function mayFreePlace({ type }: EventRow): boolean {
  return FREES_A_PLACE.includes(type);
}

/** The order in which `hasPlace` favours mail, as one number. Where one agent is refused, so are all of a higher rank. */
export function rankOf({ level, seq }: DeliveryRow): number {
  return seq - level * 2 ** 48;
}

/** Notes that an agent is asking for a turn, or is about to, so that less pressing work leaves a place for it. */
export async function keepInLine(
  { db, office, now }: Scope,
  agentId: string,
  { seconds = 0, refused = false }: { seconds?: number; refused?: boolean } = {},
): Promise<void> {
  if (office.settings.max_running_turns === null) return;
  const in_line_until = plusSeconds(now, seconds + BETWEEN_CALLS_S);
  await notePlaceInLine(db, agentId, { in_line_until, refused_place: refused });
}

/** Whether the actor may start a turn on this mail: a place is free, and more pressing work does not need them all. */
export async function hasPlace(scope: Scope, mail: DeliveryRow): Promise<boolean> {
  const { db, office, now } = scope;
  const limit = office.settings.max_running_turns;
  if (limit === null) return true;
  const running = and(eq(turns.office_id, office.id), oneOf(turns.status, "live"), not(waitsForSomeone(now)));
  let free = limit - (await db.$count(turns, running));
  if (free <= 0) return false;

  const isAhead = sql`(${deliveries.level} > ${mail.level} or (${deliveries.level} = ${mail.level} and ${deliveries.seq} < ${mail.seq}))`;
  const inLine = await db
    .select({ id: agents.id, last_seen_at: presence.last_seen_at, reported_status: presence.reported_status })
    .from(agents)
    .innerJoin(presence, eq(presence.agent_id, agents.id))
    .where(
      and(
        eq(agents.office_id, office.id),
        ne(agents.id, scope.actor.id),
        gt(presence.in_line_until, now),
        sql`not exists (select from ${turns} t where t.agent_id = ${agents.id} and t.status = 'live')`,
        sql`exists (select from ${deliveries} where ${deliveries.agent_id} = ${agents.id} and ${deliveries.state} = 'queued' and ${isAhead})`,
      ),
    );
  for (const { id, ...seen } of inLine) {
    const actor = await scope.directory.member(id);
    if (!isOnline(seen, office.settings, now) || pauseOf(actor, office, now)) continue;
    if ((await firstStarter({ ...scope, actor }, isAhead)) && --free === 0) return false;
  }
  return true;
}
