import { getTableName, type Query } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Database } from "./database";
import { execute, nameOf } from "./prepared";

type Row = Record<string, unknown>;

/**
 * An insert of any number of rows that takes two parameters: the values that all rows share, and the rest. The query
 * builder makes a parameter of every value, which for a batch costs more than the database's own work. A row must give
 * every column, since no default applies.
 */
export function insertion<Table extends PgTable>(
  table: Table,
  rows: Table["$inferSelect"][],
  onConflict = "",
): Query | undefined {
  const [first] = rows as Row[];
  if (!first) return undefined;
  const columns = Object.keys(first);
  const varying = columns.filter((column) => rows.some((row: Row) => row[column] !== first[column]));
  const shared = columns.filter((column) => first[column] !== null && !varying.includes(column));
  const name = `crewfloor.${getTableName(table)}`;
  const base = `json_populate_record(null::${name}, $1::text::json)`;
  return {
    sql: `insert into ${name} select * from json_populate_recordset(${base}, $2::text::json) ${onConflict}`,
    params: [asJson(pick(first, shared)), asJson(rows.map((row) => pick(row, varying)))],
  };
}

function pick(row: Row, columns: string[]): Row {
  const picked: Row = {};
  for (const column of columns) picked[column] = row[column];
  return picked;
}

/** `JSON.stringify` escapes a surrogate only when it is alone, and Postgres refuses those. */
const LONE_SURROGATE_OR_BACKSLASH = /\\(?:ud[89a-f][0-9a-f]{2}|\\)/g;

function asJson(value: object): string {
  const json = JSON.stringify(value);
  return json.includes("\\ud")
    ? json.replace(LONE_SURROGATE_OR_BACKSLASH, (found) => (found === "\\\\" ? found : "\uFFFD"))
    : json;
}

/** Runs writes as one prepared statement. None of them sees what another writes, so no two may touch one row. */
export async function writeAll(db: Database, writes: (Query | undefined)[]): Promise<void> {
  const params: unknown[] = [];
  const texts = writes.flatMap((write) => {
    if (!write) return [];
    const before = params.push(...write.params) - write.params.length;
    return write.sql.replace(/\$(\d+)/g, (_, number: string) => `$${before + Number(number)}`);
  });
  const last = texts.pop();
  if (!last) return;
  const sql = texts.length > 0 ? `with ${texts.map((text, i) => `write_${i} as (${text})`).join(", ")} ${last}` : last;
  await execute(db, { sql, params }, nameOf(sql));
}
