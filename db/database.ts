import type { SQL } from "drizzle-orm";
import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";

/** Drizzle over either driver, or a transaction on one. */
export type Database = PgDatabase<PgQueryResultHKT>;

/** Runs a statement that the query builder cannot express. Drivers differ on big integers and times, so cast those. */
export async function rowsOf<Row>(db: Database, statement: SQL): Promise<Row[]> {
  const result = (await db.execute(statement)) as { rows: Row[] };
  return result.rows;
}
