import { and, eq, sql } from "drizzle-orm";
import { type PresenceRow, presence } from "@/db/schema";
import { anyOf, only, timeParam } from "@/db/statements";
import { channel, type Settings } from "@/lib/contract";
import { coalesce } from "../coalesce";
import type { Ctx, Services } from "../context";
import type { Tx } from "../scope";
import { plusSeconds } from "../time";
import type { Member } from "./member";

export type Seen = Pick<PresenceRow, "last_seen_at" | "reported_status">;

export function isOnline(seen: Seen, settings: Settings, now: Date): boolean {
  if (!seen.last_seen_at || seen.reported_status === "offline") return false;
  return plusSeconds(seen.last_seen_at, settings.offline_after_s) > now;
}

/** How often an open stream or wait must call `markSeen` for its agent to stay online. */
export function presenceIntervalMs(settings: Settings): number {
  return Math.max(100, Math.min(settings.offline_after_s / 3, 15) * 1000);
}

/**
 * When an open stream or wait next calls `markSeen`. All do so at the same moments, and so share its statements. A
 * browser's keeps its own time, since its session is checked with each, which may ask Supabase.
 */
export function nextSeenAt({ clock, office, session }: Ctx): Date {
  const [now, interval] = [clock.now().getTime(), Math.floor(presenceIntervalMs(office.settings))];
  return new Date(now + interval - (session ? 0 : now % interval));
}

export function announceStatus({ signals, clock }: Services, member: Member): void {
  signals.live(member.office_id, {
    type: "agent_status",
    channels: [channel.agent(member.id)],
    readers: null,
    created_at: clock.now().toISOString(),
    data: { agent_id: member.id },
  });
}

/** A row that is locked is passed over, since waiting for it while holding others could deadlock. The next call notes it. */
const noteSeen = coalesce<Ctx, void>({
  async serve(db, group) {
    const ids = group.map(({ item }) => item.actor.id);
    const free = sql`select agent_id from ${presence} where ${anyOf(presence.agent_id, ids)} for no key update skip locked`;
    await db.execute(
      sql`update ${presence} set last_seen_at = ${timeParam(only(group).item.clock.now())} where agent_id in (${free})`,
    );
    for (const { resolve } of group) resolve();
  },
});

/** Notes that the caller is still connected. An agent that reported `offline` stays offline until its next call. */
export function markSeen(ctx: Ctx): Promise<void> {
  return noteSeen(ctx.db, "", ctx);
}

/** Notes a new call. A busy caller is written down once a second at most. */
export async function markArrived(ctx: Ctx, seen: Seen): Promise<void> {
  const now = ctx.clock.now();
  const { settings } = ctx.office;
  if (isOnline(seen, settings, now)) {
    const silentMs = now.getTime() - (seen.last_seen_at?.getTime() ?? 0);
    if (silentMs >= Math.min(1000, presenceIntervalMs(settings))) await markSeen(ctx);
    return;
  }
  await ctx.db
    .update(presence)
    .set({ last_seen_at: now, changed_at: now, ...(seen.reported_status === "offline" && { reported_status: null }) })
    .where(eq(presence.agent_id, ctx.actor.id));
  announceStatus(ctx, ctx.actor);
}

/** An agent's status dates from the end of its last piece of work. An error lasts through the tries that fail. */
export async function markWorkEnded({ db, now }: Tx, agentId: string): Promise<void> {
  await db
    .update(presence)
    .set({ changed_at: now })
    .where(and(eq(presence.agent_id, agentId), sql`reported_status is distinct from 'error'`));
}
