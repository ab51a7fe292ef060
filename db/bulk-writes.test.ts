import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { insertion, writeAll } from "./bulk-writes";
import { events, idempotencyKeys } from "./schema";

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

test("a value that all rows share, and one that only some give, both arrive", async () => {
  const { db, clock } = server.services;
  const shared = {
    office_id: crypto.randomUUID(),
    type: "chain_held",
    channels: ["a,b", "{"],
    created_at: clock.now(),
  };
  const rows = [null, [crypto.randomUUID()], null].map((readers, seq) => ({
    ...shared,
    seq,
    readers,
    actor_id: null,
    message_id: seq === 0 ? crypto.randomUUID() : null,
    data: { seq },
  }));
  await writeAll(db, [insertion(events, rows)]);
  expect(await db.select().from(events).where(sql`office_id = ${shared.office_id}`).orderBy(events.seq)).toEqual(rows);
});
