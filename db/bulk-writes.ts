import { type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Database } from "./database";

/**
 * An insert of any number of rows that takes one parameter. The query builder makes a parameter of every value, which
 * for a batch costs more than the database's own work. A row must give every column, since no default applies.
 */
export function insertion<Table extends PgTable>(table: Table, rows: Table["$inferSelect"][]): SQL | undefined {
  if (rows.length === 0) return undefined;
  return sql`insert into ${table} select * from json_populate_recordset(null::${table}, ${asJson(rows)}::text::json)`;
}

/** `JSON.stringify` escapes a surrogate only when it is alone, and Postgres refuses those. */
const LONE_SURROGATE_OR_BACKSLASH = /\\(?:ud[89a-f][0-9a-f]{2}|\\)/g;

function asJson(rows: object[]): string {
  const json = JSON.stringify(rows);
  return json.includes("\\ud")
    ? json.replace(LONE_SURROGATE_OR_BACKSLASH, (found) => (found === "\\\\" ? found : "\uFFFD"))
    : json;
}

/** Runs writes as one statement, in one round trip. None of them sees what another writes, so no two may touch one row. */
export async function writeAll(db: Database, writes: (SQL | undefined)[]): Promise<void> {
  const [last, ...others] = writes.filter((write) => write !== undefined);
  if (!last) return;
  const parts = others.map((write, i) => sql`${sql.raw(`write_${i}`)} as (${write})`);
  await db.execute(parts.length > 0 ? sql`with ${sql.join(parts, sql`, `)} ${last}` : last);
}
