import type { PGlite } from "@electric-sql/pglite";

/** Close to autovacuum's own rule, so that a large table that hardly changes is left alone. */
const TABLES_IN_NEED = `
  select relid::regclass::text as name
  from pg_stat_all_tables join pg_class on oid = relid
  where relkind = 'r' and (
    greatest(n_dead_tup, n_mod_since_analyze) > 200 + 0.1 * greatest(reltuples, 0) or age(relfrozenxid) > 100000000
  )`;

/** PGlite has no autovacuum and no checkpointer. Returns their work as one function, which is idle when it can be. */
export function maintenanceFor(pglite: PGlite): () => Promise<void> {
  const logPosition = async (): Promise<unknown> =>
    (await pglite.query<{ at: string }>("select pg_current_wal_insert_lsn()::text as at")).rows[0]?.at;
  let maintainedAt: unknown;

  return async () => {
    if ((await logPosition()) === maintainedAt) return;
    await pglite.query("select pg_stat_force_next_flush()");
    for (const { name } of (await pglite.query<{ name: string }>(TABLES_IN_NEED)).rows) {
      await pglite.exec(`vacuum (analyze) ${name}`);
      // The engine runs on the server's one thread, and requests may be waiting.
      await new Promise(setImmediate);
    }
    await pglite.exec("checkpoint");
    maintainedAt = await logPosition();
  };
}
