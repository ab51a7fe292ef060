import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { until, useTestServer } from "@/test/harness";
import { rowsOf } from "../database";
import { checkBackup } from "./read-backup";
import { backupOf } from "./write-backup";

const server = useTestServer();

test("a write that commits between one table and the next is not in the backup", async () => {
  const { db } = server.services;
  const blocked = sql`select from pg_locks where not granted and relation = 'crewfloor.waits'::regclass`;
  const { header } = await db.transaction(async (tx) => {
    await tx.execute(sql`lock table crewfloor.waits`);
    await tx.execute(sql`insert into crewfloor.waits (id, agent_id, request_id, expires_at)
      values (gen_random_uuid(), gen_random_uuid(), gen_random_uuid(), now())`);
    const header = checkBackup(backupOf({ db, kind: "postgres" }, new Date()));
    await until("the backup reaches the locked table", async () => (await rowsOf(db, blocked)).length > 0);
    return { header };
  });
  expect((await header).tables).toContainEqual(expect.objectContaining({ name: "waits", rows: 0 }));
});
