import { and, eq, gte, lte, type SQL } from "drizzle-orm";
import { browserSessions, events, idempotencyKeys, loginLinks, offices, waits } from "@/db/schema";
import type { Services } from "../context";
import { IDEMPOTENCY_WINDOW_S } from "../idempotency";
import { changeOffice } from "../offices/change-office";
import { officeState } from "../offices/office-state";
import type { Tx } from "../scope";
import { DAY_S, plusSeconds } from "../time";
import { writeAsSystem } from "../write";
import { eraseOldText } from "./erase-old-text";

const EVENTS_AT_ONCE = 5000;

/** Deletes what has expired, and applies each office's two retention settings. */
export async function prune(services: Services): Promise<void> {
  const { db, clock } = services;
  const now = clock.now();
  await db.delete(idempotencyKeys).where(lte(idempotencyKeys.created_at, plusSeconds(now, -IDEMPOTENCY_WINDOW_S)));
  for (const table of [loginLinks, browserSessions, waits]) await db.delete(table).where(lte(table.expires_at, now));

  // One fault must not leave the other offices, or the other setting, keeping what they promised to forget.
  const failures: unknown[] = [];
  for (const { id, settings } of (await db.select().from(offices).orderBy(offices.created_at)).map(officeState)) {
    for (const [days, step] of [
      [settings.audit_retention_days, dropOldEvents],
      [settings.message_retention_days, eraseOldText],
    ] as const) {
      if (days === null) continue;
      try {
        while (await writeAsSystem(services, id, (tx) => step(tx, plusSeconds(now, -days * DAY_S))));
      } catch (error) {
        failures.push(error);
      }
    }
  }
  if (failures.length > 0) throw failures[0];
}

/** Drops only from the start of the log, so that what is left has no gap. Says whether more may follow. */
async function dropOldEvents(tx: Tx, cutoff: Date): Promise<boolean> {
  const { db, office } = tx;
  const ceiling = Math.min(office.pruned_seq + EVENTS_AT_ONCE, office.last_seq);
  const inReach = (seq: number): SQL | undefined => and(eq(events.office_id, office.id), lte(events.seq, seq));
  const [kept] = await db
    .select({ seq: events.seq })
    .from(events)
    .where(and(inReach(ceiling), gte(events.created_at, cutoff)))
    .orderBy(events.seq)
    .limit(1);
  const pruned_seq = kept ? kept.seq - 1 : ceiling;
  if (pruned_seq <= office.pruned_seq) return false;
  await db.delete(events).where(inReach(pruned_seq));
  await changeOffice(tx, { pruned_seq });
  return !kept;
}
