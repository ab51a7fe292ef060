import { eq, type SQL, sql } from "drizzle-orm";
import { deliveries, messages, offices, searchSegments } from "@/db/schema";
import { oneOf } from "@/db/statements";
import type { Call } from "@/lib/office/core/context";
import { forbidden } from "@/lib/office/core/refusals";

export interface QueueFigures {
  office: string;
  queued: number;
  leased: number;
  held: number;
  dead: number;
  /** How long the longest-waiting delivery has been ready to claim. */
  oldestQueuedS: number;
  /** Messages that are newer than the search index, up to 10,000. */
  unindexed: number;
}

const UNINDEXED: SQL<number> = sql`(select count(*) from (
  select from ${messages} m where m.office_id = offices.id and m.seq > (
    select coalesce(max(s.through_seq), 0) from ${searchSegments} s
    where s.office_id = offices.id and s.kind = 'message' and s.draft_until is null
  ) order by m.seq limit 10000
) newer)`.mapWith(Number);

export async function measureQueues({ db, clock, principal }: Call): Promise<QueueFigures[]> {
  if (principal.kind !== "owner") throw forbidden("Metrics cover every office, so they need the admin token.");
  const { state, available_at, office_id } = deliveries;
  const count = (name: string): SQL<number> => sql`count(*) filter (where ${oneOf(state, name)})`.mapWith(Number);
  // Two conditions, each of which a partial index answers, so that settled deliveries are never read.
  const unsettled = sql`(${oneOf(state, "queued", "leased", "held")} or ${oneOf(state, "dead")})`;
  const rows = await db
    .select({
      office: offices.slug,
      queued: count("queued"),
      leased: count("leased"),
      held: count("held"),
      dead: count("dead"),
      unindexed: UNINDEXED,
      since: sql`min(${available_at}) filter (where ${oneOf(state, "queued")})`.mapWith(available_at),
    })
    .from(offices)
    .leftJoin(deliveries, sql`${eq(office_id, offices.id)} and ${unsettled}`)
    .groupBy(offices.id);
  const now = clock.now().getTime();
  return rows.map(({ since, ...counts }) => ({
    ...counts,
    oldestQueuedS: Math.max(0, now - (since?.getTime() ?? now)) / 1000,
  }));
}
