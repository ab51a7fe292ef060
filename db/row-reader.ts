import { Column, getTableColumns, is, SQL, sql, Table } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import type { Database } from "./database";

/** Columns, expressions without parameters, and groups of them. A group whose values are all null reads as null. */
export interface Fields {
  [name: string]: Column | SQL | Table | Fields;
}

/** `statement` is given the list of columns to select or return. */
export type RowReader<Row> = (db: Database, statement: (columns: SQL) => SQL) => Promise<Row[]>;

type Decoder = (values: unknown[]) => unknown;

const dialect = new PgDialect();

function decoderOf(field: Fields[string], selected: SQL[]): Decoder {
  if (is(field, Column) || is(field, SQL)) {
    const at = selected.push(sql`${field}`) - 1;
    return is(field, SQL)
      ? (values) => values[at]
      : (values) => (values[at] === null ? null : field.mapFromDriverValue(values[at]));
  }
  const members = Object.entries(is(field, Table) ? getTableColumns(field) : field).map(([name, member]) => ({
    name,
    decode: decoderOf(member, selected),
  }));
  return (values) => {
    const group: Record<string, unknown> = {};
    let found = false;
    for (const { name, decode } of members) {
      group[name] = decode(values);
      found ||= group[name] !== null;
    }
    return found ? group : null;
  };
}

/**
 * For the wide rows that nearly every call reads. The query builder works out the list of columns again for each
 * statement, and each column's decoder again for each row, which takes longer than the statement. This does both once.
 */
export function rowReader<Row>(fields: Table | Fields): RowReader<Row> {
  const selected: SQL[] = [];
  const decode = decoderOf(fields, selected);
  const columns = sql.raw(dialect.sqlToQuery(sql.join(selected, sql`, `)).sql);
  return (db, statement) =>
    db._.session
      .prepareQuery<{ execute: Row[]; all: unknown; values: unknown }>(
        dialect.sqlToQuery(statement(columns)),
        undefined,
        undefined,
        true,
        (rows) => rows.map(decode) as Row[],
      )
      .execute();
}
