import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { takeDatabase } from "@/test/harness/databases";
import { rowsOf } from "./database";
import { PGLITE_POSTGRES_VERSION } from "./pglite";

async function embedded() {
  const { store, release } = await takeDatabase();
  onTestFinished(release);
  return store;
}

test("the version that data directories are checked against is the engine's own", async () => {
  const rows = await rowsOf(
    (await embedded()).db,
    sql`select (current_setting('server_version_num')::int / 10000)::text as major`,
  );
  expect(rows).toEqual([{ major: PGLITE_POSTGRES_VERSION }]);
});

test("maintenance gives back the space of deleted rows and checkpoints, then does nothing until the next write", async () => {
  const { db, maintain } = await embedded();
  const measure = async () => {
    const [row] = await rowsOf<{ bytes: number; checkpoint: string }>(
      db,
      sql`select pg_relation_size('crewfloor.login_links')::int as bytes, checkpoint_lsn::text as checkpoint from pg_control_checkpoint()`,
    );
    return row;
  };
  await db.execute(
    sql`insert into crewfloor.login_links (secret_hash, expires_at) select n, now() from generate_series(1, 2000) n`,
  );
  await db.execute(sql`delete from crewfloor.login_links`);
  const before = await measure();
  expect(before.bytes).toBeGreaterThan(0);

  await maintain?.();
  const after = await measure();
  expect([after.bytes, after.checkpoint === before.checkpoint]).toEqual([0, false]);
  await maintain?.();
  expect(await measure()).toEqual(after);
});
