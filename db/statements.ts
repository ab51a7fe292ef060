import { type Column, type Placeholder, type SQL, sql } from "drizzle-orm";

/** Any number of UUIDs as one parameter. */
export function idList(ids: Iterable<string>): string {
  return `{${[...ids].join(",")}}`;
}

/**
 * `in` for a list of UUIDs of any length. A placeholder takes an `idList`. The subquery has the list parsed once, and
 * hides its length, so that the plan is the same for all: a lookup by index.
 */
export function anyOf(column: Column, ids: Iterable<string> | Placeholder): SQL {
  return sql`${column} = any((select ${Symbol.iterator in ids ? idList(ids) : ids}::text::uuid[])::uuid[])`;
}

/**
 * `=` for the UUID of an owner of many rows. The subquery hides it from the planner, which takes a value that its
 * statistics lack to be rare, and would then go through all of its rows to find a few.
 */
export function ownedBy(column: Column, id: string): SQL {
  return sql`${column} = (select ${id}::uuid)`;
}

/** `in` for our own constants. They are written into the statement, so that the planner can match a partial index. */
export function oneOf(column: Column | SQL, ...constants: string[]): SQL {
  return sql`${column} in (${sql.raw(constants.map((constant) => `'${constant}'`).join(", "))})`;
}

/**
 * `oneOf` for rows that a key finds, written so that no partial index matches. Once a vacuum has found such an index
 * empty, the planner would read all of it for each key, however much it has gained since.
 */
export function filteredTo(column: Column | SQL, ...constants: string[]): SQL {
  return oneOf(sql`(${column} || '')`, ...constants);
}

/** A time inside raw SQL, where no column tells the driver its type. */
export function timeParam(time: Date): SQL {
  return sql`${time.toISOString()}::timestamptz`;
}

/** The row of a statement that cannot return none, such as an update of a row that was read under the lock. */
export function only<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error("A statement that must return a row returned none.");
  return row;
}

export function idsOf(rows: { id: string }[]): string[] {
  return rows.map(({ id }) => id);
}
