import { and, type Column, or, type SQL, sql } from "drizzle-orm";
import type { FirstRows } from "@/db/bounded-reads";
import type { SearchKind } from "@/db/schema";
import type { PageQuery } from "@/lib/contract";
import { containing } from "../containing";
import { jsonBytes, PAGE_BYTES, seqCursor } from "../paging";
import type { Scope } from "../scope";
import { beyond, type Candidates, findCandidates } from "./find-candidates";
import {
  inHiddenRange,
  inRange,
  NO_END,
  type Range,
  SEARCHED,
  selectAddresses,
  selectNumbered,
} from "./searched-texts";

/**
 * When so many candidates have not filled a page, it is the list's other conditions that are narrow, such as one agent
 * or one room. The rest is left to their indexes.
 */
const MAX_CANDIDATES = 2000;
const GROWTH = 4;

/** Adds the search to a list's own condition. `seq` holds a row's number in the office. */
export type Matching = (where: SQL | undefined, seq: Column) => SQL | undefined;

function wordsOf(text: string | undefined): string[] {
  return [...new Set(text?.match(/\S+/g))];
}

/** The index only says where to look. This decides, so a search finds the same with and without it. */
function hasAll(kind: SearchKind, words: string[]): SQL | undefined {
  return and(...words.map((word) => containing(word, ...SEARCHED[kind].columns)));
}

/**
 * Reaches rows by their addresses, and only then asks `wanted` of them. With statistics that are missing or old, the
 * planner takes an office for a few rows and would rather read them all, so `is true` keeps `wanted` from every index.
 */
function amongRows(kind: SearchKind, selections: SQL[], wanted: SQL | undefined): SQL {
  return sql`${SEARCHED[kind].table}.ctid = any(array(${sql.join(selections, sql` union all `)})) and (${wanted}) is true`;
}

function rangeOf({ cursor, order }: PageQuery): Range {
  if (cursor === undefined) return { after: 0, through: NO_END };
  const last = Math.min(Number(seqCursor(cursor)), NO_END);
  return order === "asc" ? { after: last, through: NO_END } : { after: 0, through: last - 1 };
}

/** The candidates in portions that grow, since the first few usually fill the page. */
async function* portions(scope: Scope, kind: SearchKind, words: string[], page: PageQuery): AsyncGenerator<Candidates> {
  const [range, { order }] = [rangeOf(page), page];
  let [size, given] = [2 * (page.limit + 1), 0];
  for await (const found of findCandidates(scope.db, { officeId: scope.office.id, kind }, words, { range, order })) {
    if (!Array.isArray(found)) yield found;
    while (Array.isArray(found) && found.length > 0) {
      const portion = found.splice(0, Math.min(size, MAX_CANDIDATES - given));
      yield portion;
      given += portion.length;
      if (portion.length === size) size *= GROWTH;
      if (given < MAX_CANDIDATES) continue;
      const last = portion.at(-1) as number;
      return yield beyond(range, { after: last - 1, through: last }, order);
    }
  }
}

/**
 * The first rows, in the order of their numbers, that have every word of `q`. `read` gives the first rows that match
 * and that the caller may see. It is called for one stretch of the history after another, until the page is full.
 */
export async function searchRows<Row>(
  scope: Scope,
  kind: SearchKind,
  query: PageQuery & { q?: string | undefined },
  read: (matching: Matching, limit: number) => Promise<FirstRows<Row>>,
): Promise<FirstRows<Row>> {
  const { q, limit } = query;
  const words = wordsOf(q);
  if (words.length === 0) return read((where) => where, limit);
  const wanted = hasAll(kind, words);
  const rows: Row[] = [];
  let bytes = 0;
  for await (const portion of portions(scope, kind, words, query)) {
    const found = await read(
      (where, seq) =>
        Array.isArray(portion)
          ? amongRows(kind, selectNumbered({ officeId: scope.office.id, kind }, portion), and(where, wanted))
          : and(where, inRange(seq, portion), wanted),
      Math.max(1, limit - rows.length),
    );
    if (found.rows.length > 0 && (rows.length === limit || bytes > PAGE_BYTES)) return { rows, more: true };
    rows.push(...found.rows);
    if (found.more) return { rows, more: true };
    bytes += jsonBytes(found.rows);
  }
  return { rows, more: false };
}

/**
 * One condition for all the rows of `where` that have every word of `q`, or else meet `otherwise`. It is for a list that
 * counts its matches, or has another order than that of their numbers.
 */
export async function allMatches(
  scope: Scope,
  kind: SearchKind,
  { q, where, otherwise }: { q: string | undefined; where: SQL | undefined; otherwise: SQL | undefined },
): Promise<SQL | undefined> {
  const words = wordsOf(q);
  if (words.length === 0) return where;
  const shelf = { officeId: scope.office.id, kind };
  const numbers: number[] = [];
  const selections = otherwise ? selectAddresses(shelf, () => otherwise) : [];
  for await (const each of portions(scope, kind, words, { order: "asc", limit: MAX_CANDIDATES })) {
    if (Array.isArray(each)) numbers.push(...each);
    else selections.push(...selectAddresses(shelf, (seq) => inHiddenRange(seq, each)));
  }
  selections.push(...selectNumbered(shelf, numbers));
  return amongRows(kind, selections, and(where, or(otherwise, hasAll(kind, words))));
}
