import { expect } from "vitest";
import type { Database } from "@/db/database";
import { deliveries, inboxCounts } from "@/db/schema";

/** Compares every member's stored counts with its deliveries, and returns how much is unread in all. */
export async function expectExactCounts(db: Database): Promise<number> {
  const counted: Record<string, { unread: number; queued: number }> = {};
  for (const { agent_id, state, read_at } of await db.select().from(deliveries)) {
    if (state !== "queued" && (state !== "leased" || read_at)) continue;
    counted[agent_id] ??= { unread: 0, queued: 0 };
    counted[agent_id].unread += Number(!read_at);
    counted[agent_id].queued += Number(state === "queued");
  }
  const stored = (await db.select().from(inboxCounts)).filter(({ unread, queued }) => unread !== 0 || queued !== 0);
  expect(Object.fromEntries(stored.map(({ agent_id, ...counts }) => [agent_id, counts]))).toEqual(counted);
  return stored.reduce((sum, { unread }) => sum + unread, 0);
}
