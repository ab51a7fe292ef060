import { sql } from "drizzle-orm";
import { type Database, rowsOf } from "@/db/database";

/** Every row of every table but the search index as text, by a route that shares nothing with the backup's own. */
export function dumpTables(db: Database): Promise<Record<string, string[]>> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`set local timezone = 'UTC'`);
    const tables = await rowsOf<{ name: string }>(
      tx,
      sql`select tablename as name from pg_tables where schemaname = 'crewfloor' and tablename not like 'search%'`,
    );
    const dump: Record<string, string[]> = {};
    for (const { name } of tables) {
      const rows = await rowsOf<{ row: string }>(
        tx,
        sql`select row_to_json(t)::text as row from crewfloor.${sql.identifier(name)} t`,
      );
      dump[name] = rows.map(({ row }) => row).sort();
    }
    return dump;
  });
}
