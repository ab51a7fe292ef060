import { inflateRawSync } from "node:zlib";
import { lte, sql } from "drizzle-orm";
import { insertion } from "@/db/bulk-writes";
import type { Database } from "@/db/database";
import { prepared } from "@/db/prepared";
import { idempotencyKeys } from "@/db/schema";
import { only } from "@/db/statements";
import { CrewfloorError } from "@/lib/contract";
import type { Idempotency } from "./context";
import { conflict } from "./refusals";
import type { Tx } from "./scope";
import { DAY_S, plusSeconds } from "./time";
import { withAddedFields } from "./with-added-fields";

const IDEMPOTENCY_WINDOW_S = DAY_S;

/** A key that has expired may not have been pruned yet. */
const REPLACE_EXPIRED =
  "on conflict (agent_id, key) do update set fingerprint = excluded.fingerprint, result = excluded.result, created_at = excluded.created_at";

/** `limit` keeps this a lookup by key, whatever the planner believes of a table that fills and empties every day. */
const findKeys = prepared<{ keys: string; since: string }, Omit<typeof idempotencyKeys.$inferSelect, "created_at">>(
  ({
    keys,
    since,
  }) => sql`select agent_id, key, fingerprint, result from json_array_elements(${keys}::text::json) wanted, lateral (
    select * from ${idempotencyKeys} where agent_id = (wanted->>0)::uuid and key = wanted->>1 limit 1
  ) k where created_at > ${since}::timestamptz`,
);

export interface Attempt {
  tx: Tx;
  idempotency: Idempotency | undefined;
}

/** Does the work for those attempts that are not repeats, and gives the others what their first attempt got. */
export async function onceEach<Each extends Attempt, Result>(
  attempts: Each[],
  work: (fresh: Each[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results = await earlierResults<Each, Result>(attempts);
  const fresh = attempts.filter((attempt) => !results.has(attempt));
  const made = fresh.length > 0 ? await work(fresh) : [];
  for (const [i, attempt] of fresh.entries()) results.set(attempt, made[i] as Result);

  const records: (typeof idempotencyKeys.$inferSelect)[] = [];
  for (const [i, { tx, idempotency }] of fresh.entries()) {
    if (!idempotency) continue;
    const { key, fingerprint } = idempotency;
    records.push({
      agent_id: tx.actor.id,
      key,
      fingerprint,
      result: made[i],
      created_at: tx.now,
    });
  }
  only(attempts).tx.withEvents(insertion(idempotencyKeys, records, REPLACE_EXPIRED));
  return attempts.map((attempt) => results.get(attempt) as Result);
}

async function earlierResults<Each extends Attempt, Result>(attempts: Each[]): Promise<Map<Each, Result>> {
  const results = new Map<Each, Result>();
  const keys = attempts.flatMap(({ tx, idempotency }) => (idempotency ? [[tx.actor.id, idempotency.key]] : []));
  if (keys.length === 0) return results;
  if (new Set(keys.map(String)).size < keys.length)
    throw conflict("Two calls with one Idempotency-Key cannot share a transaction.");

  const { db, now } = only(attempts).tx;
  const since = plusSeconds(now, -IDEMPOTENCY_WINDOW_S).toISOString();
  const found = await findKeys(db, { keys: JSON.stringify(keys), since });
  for (const attempt of attempts) {
    const { tx, idempotency } = attempt;
    const first = found.find(({ agent_id, key }) => agent_id === tx.actor.id && key === idempotency?.key);
    if (!first) continue;
    if (first.fingerprint !== idempotency?.fingerprint) {
      throw new CrewfloorError(
        "idempotency_mismatch",
        "This Idempotency-Key was used for a different request. Use a new key, or repeat the first request exactly.",
      );
    }
    idempotency.onReplay();
    results.set(attempt, withAddedFields(readResult(first.result)) as Result);
  }
  return results;
}

/** Data from 0.1.0 holds a long result as deflated JSON in base64, which no migration in SQL can rewrite. */
export function readResult(stored: unknown): unknown {
  return typeof stored === "string" ? JSON.parse(inflateRawSync(Buffer.from(stored, "base64")).toString()) : stored;
}

export async function deleteExpiredKeys(db: Database, now: Date): Promise<void> {
  await db.delete(idempotencyKeys).where(lte(idempotencyKeys.created_at, plusSeconds(now, -IDEMPOTENCY_WINDOW_S)));
}
