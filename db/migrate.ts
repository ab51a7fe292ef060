import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { CrewfloorError } from "../lib/contract";
import { type Database, rowsOf } from "./database";

/** Any number, so long as every release uses the same. */
const MIGRATION_LOCK = 0x63726577;

export async function appliedMigrations(db: Database): Promise<number[]> {
  const tables = await rowsOf(
    db,
    sql`select from pg_catalog.pg_tables where schemaname = 'crewfloor' and tablename = 'migrations'`,
  );
  if (tables.length === 0) return [];
  const rows = await rowsOf<{ id: string }>(db, sql`select id::text from crewfloor.migrations`);
  return rows.map(({ id }) => Number(id));
}

/**
 * Applies what is missing, all or nothing, and returns how many that was. The lock belongs to the transaction and not
 * to the connection, so it also holds behind a transaction pooler. `upTo` stops after the first so many.
 */
export function migrate(db: Database, migrationsFolder: string, { upTo }: { upTo?: number } = {}): Promise<number> {
  const known = readMigrationFiles({ migrationsFolder });
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const applied = await appliedMigrations(tx);
    if (applied.some((id) => !known.some(({ folderMillis }) => folderMillis === id))) {
      throw new CrewfloorError(
        "conflict",
        "This data was written by a newer release of Crewfloor; install that release, or restore an older backup into an empty database.",
      );
    }

    const missing = known.slice(0, upTo).filter(({ folderMillis }) => !applied.includes(folderMillis));
    for (const statement of missing.flatMap((migration) => migration.sql)) await tx.execute(sql.raw(statement));
    if (applied.length === 0) {
      await tx.execute(sql`create table crewfloor.migrations (id bigint primary key)`);
      await tx.execute(sql`alter table crewfloor.migrations enable row level security`);
    }
    for (const { folderMillis } of missing)
      await tx.execute(sql`insert into crewfloor.migrations values (${folderMillis})`);
    return missing.length;
  });
}
