import { and, asc, type Column, desc, eq, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { type Bounds, type FirstRows, firstPlacedRows } from "@/db/bounded-reads";
import type { Database } from "@/db/database";
import { LIMITS, type Page, type PageQuery } from "@/lib/contract";
import { invalid } from "./refusals";

export function badCursor(): Error {
  return invalid('"cursor" is not one that this list gave. Pass a page\'s next_cursor unchanged, or leave it out.');
}

/** Leaves room for the cursor, and for a count beside it. */
export const PAGE_BYTES: number = LIMITS.pageBytes - 512;

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

export interface PageShape<Row, Item> {
  view(row: Row): Item | Promise<Item>;
  /** The cursor of the page that follows this row. */
  cursorAfter(row: Row): string;
  maxBytes?: number | undefined;
}

/**
 * Every list ends here. An item can be larger than its row, as a turn is with its activity, so items are made one at a
 * time, and the page ends before the first that does not fit. It holds one at least.
 */
export async function fillPage<Row, Item>(
  { rows, more }: FirstRows<Row>,
  { view, cursorAfter, maxBytes = PAGE_BYTES }: PageShape<Row, Item>,
): Promise<Page<Item>> {
  const data: Item[] = [];
  let bytes = 0;
  for (const row of rows) {
    const item = await view(row);
    bytes += jsonBytes(item) + 1;
    if (bytes > maxBytes && data.length > 0) break;
    data.push(item);
  }
  const last = more || data.length < rows.length ? rows[data.length - 1] : undefined;
  return { data, next_cursor: last === undefined ? null : cursorAfter(last) };
}

/** A page's query, with less than a whole page's bytes where several lists share one answer. */
export type Paging = PageQuery & { maxBytes?: number | undefined };

export function seqCursor(cursor: string): bigint {
  if (!/^\d{1,30}$/.test(cursor)) throw badCursor();
  return BigInt(cursor);
}

/** The bounds of a page of rows that are numbered in order, as by the event that created them. */
export function seqBounds(seq: Column | SQL, where: SQL | undefined, paging: Paging): Bounds {
  const { cursor, order, limit, maxBytes = PAGE_BYTES } = paging;
  if (cursor !== undefined) seqCursor(cursor);
  const [beyond, direction] = order === "asc" ? [sql`>`, asc] : [sql`<`, desc];
  // A cursor that fits is compared as the column's own type, or its index could not serve.
  const after = cursor && sql`${cursor}::text::${sql.raw(cursor.length > 18 ? "numeric" : "bigint")}`;
  const rest = after ? sql`${seq} ${beyond} ${after}` : undefined;
  return { where: and(where, rest), orderBy: [direction(seq)], limit, maxBytes };
}

/** A page of a table that has a `seq`. This is all that most lists need. */
export function tablePage<Table extends PgTable & { seq: Column }, Item>(
  scope: { db: Database },
  table: Table,
  conditions: (SQL | undefined)[],
  paging: Paging,
  view: (row: Table["$inferSelect"]) => Item | Promise<Item>,
): Promise<Page<Item>> {
  return tablePageBy(scope, { table, place: table.seq }, conditions, paging, view);
}

/** `tablePage` in the order of another whole number, which no two of the rows may share. */
export async function tablePageBy<Table extends PgTable, Item>(
  { db }: { db: Database },
  { table, place }: { table: Table; place: Column | SQL },
  conditions: (SQL | undefined)[],
  paging: Paging,
  view: (row: Table["$inferSelect"]) => Item | Promise<Item>,
): Promise<Page<Item>> {
  const found = await firstPlacedRows(db, table, place, seqBounds(place, and(...conditions), paging));
  return fillPage(found, {
    view: ({ row }) => view(row),
    cursorAfter: ({ place }) => place,
    maxBytes: paging.maxBytes,
  });
}

/** A place in a list that is ordered by time, then by id. */
export interface Position {
  time: Date;
  id: string;
}

export function timeCursor({ time, id }: Position): string {
  return `${time.getTime()}_${id}`;
}

export function readTimeCursor(cursor: string): Position {
  const [, time, id] = /^(\d{1,14})_([\w.-]+)$/.exec(cursor) ?? [];
  if (!time || !id) throw badCursor();
  return { time: new Date(Number(time)), id };
}

/** A page of a list whose rows are few and small enough to hold whole, such as a roster. */
export function pageInMemory<Row, Item>(
  rows: Row[],
  query: Paging,
  place: (row: Row) => Position,
  view: (row: Row) => Item | Promise<Item>,
): Promise<Page<Item>> {
  const shape = { view, cursorAfter: (row: Row) => timeCursor(place(row)), maxBytes: query.maxBytes };
  return fillPage(rowsInMemory(rows, query, place), shape);
}

export function rowsInMemory<Row>(rows: Row[], query: PageQuery, place: (row: Row) => Position): FirstRows<Row> {
  const sign = query.order === "asc" ? 1 : -1;
  const compare = (a: Position, b: Position): number =>
    sign * (a.time.getTime() - b.time.getTime() || Number(a.id > b.id) - Number(a.id < b.id));
  const after = query.cursor === undefined ? undefined : readTimeCursor(query.cursor);
  const rest = rows
    .filter((row) => !after || compare(place(row), after) > 0)
    .sort((a, b) => compare(place(a), place(b)));
  return { rows: rest.slice(0, query.limit), more: rest.length > query.limit };
}

/** Rows made in one transaction share a time, so their event numbers break the tie. */
export function placeByCreation(row: { created_at: Date; seq: number; id: string }): Position {
  return { time: row.created_at, id: `${String(row.seq).padStart(15, "0")}.${row.id}` };
}

/** A list's filter on a column, which is no filter when the caller gave no value. */
export function matching(column: Column, value: string | number | undefined): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}
