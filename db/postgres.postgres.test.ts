import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { expect, inject, onTestFinished, test } from "vitest";
import { migrationsFolder } from "@/lib/runtime/package-root";
import { createDatabase, query } from "@/test/services/postgres";
import { rowsOf } from "./database";
import { outageOf } from "./failures";
import { openPostgres } from "./postgres";

const newDatabase = (options?: string) => createDatabase(inject("postgresUrl") ?? "", options);

async function open(url: string) {
  const store = await openPostgres({ url, poolSize: 2, migrations: migrationsFolder() });
  onTestFinished(store.close);
  return store.db;
}

test("instances that start together migrate once", async () => {
  const url = await newDatabase();
  await Promise.all([open(url), open(url), open(url), open(url)]);
  const known = readMigrationFiles({ migrationsFolder: migrationsFolder() });
  expect(await query(url, "select id from crewfloor.migrations")).toHaveLength(known.length);
});

test("a database that cannot hold every script is refused", async () => {
  const url = await newDatabase("template template0 encoding 'LATIN1' locale 'C'");
  await expect(open(url)).rejects.toThrow(/encoded as LATIN1; use one encoded as UTF8/);
});

test("a connection lost in a transaction is an outage, stores nothing, and does not drain the pool", async () => {
  const url = await newDatabase();
  const db = await open(url);
  await db.execute(sql`create table notes (n int)`);
  for (let n = 0; n < 5; n++) {
    const writing = db.transaction(async (tx) => {
      const [{ pid }] = await rowsOf<{ pid: number }>(
        tx,
        sql`insert into notes values (1) returning pg_backend_pid() as pid`,
      );
      await query(url, `select pg_terminate_backend(${pid}, 60000)`);
    });
    expect(await writing.catch(outageOf)).toBe("unreachable");
  }
  expect(await db.transaction((tx) => rowsOf(tx, sql`select n from notes`))).toEqual([]);
});

test("a write cannot sit idle on its locks, while a long read may", async () => {
  const db = await open(await newDatabase());
  const limit = (tx: typeof db) =>
    rowsOf(tx, sql`select current_setting('idle_in_transaction_session_timeout') as limit`);
  expect(await db.transaction(limit)).toEqual([{ limit: "20s" }]);
  expect(await db.transaction(limit, { accessMode: "read only" })).toEqual([{ limit: "0" }]);
});
