import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { insertion, writeAll } from "./bulk-writes";
import { idempotencyKeys } from "./schema";

const server = useTestServer();

test("every kind of JSON value and text comes back as it was written, and half an emoji as U+FFFD", async () => {
  const { db, clock } = server.services;
  const agent_id = crypto.randomUUID();
  const values = ["123", "null", 0, false, [], { z: 1, a: [null, '"\\'] }, "\\ud83d 한글 😀", "\\\ud83d"];
  const rows = values.map((result, i) => ({
    agent_id,
    key: String(i),
    fingerprint: String(result),
    result,
    created_at: clock.now(),
  }));
  await writeAll(db, [
    insertion(idempotencyKeys, rows.slice(0, 3)),
    insertion(idempotencyKeys, []),
    insertion(idempotencyKeys, rows.slice(3)),
  ]);

  const stored = await db
    .select()
    .from(idempotencyKeys)
    .where(sql`agent_id = ${agent_id}`)
    .orderBy(idempotencyKeys.key);
  expect(stored).toEqual(rows.with(-1, { ...rows.at(-1), fingerprint: "\\\uFFFD", result: "\\\uFFFD" }));
  expect(JSON.stringify(stored[5].result)).toBe(JSON.stringify(values[5]));
});
