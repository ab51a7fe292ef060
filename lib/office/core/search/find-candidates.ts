import { type SQL, sql } from "drizzle-orm";
import { type Database, rowsOf } from "@/db/database";
import { searchPages, searchSegments } from "@/db/schema";
import type { PageQuery } from "@/lib/contract";
import { gramsOfWord } from "./grams";
import type { Range, Shelf } from "./searched-texts";
import { keyOf, readPostings } from "./segment-pages";

const MAX_WORDS = 8;
const GRAMS_TRIED = 16;
/** Of each word's grams, the rarest. More would seldom rule out another text. */
const GRAMS_USED = 3;
const GROWTH = 4;

type Order = PageQuery["order"];

/** Where matches may be: anywhere in a range that the index does not cover, or at these numbers. */
export type Candidates = Range | number[];

interface Probe {
  word: number;
  hash: number;
  key: string;
}

interface Segment extends Range {
  /** Those of every gram, or null if one of them is not in the segment. */
  postings: string[] | null;
}

function probesFor(words: string[]): Probe[] {
  return words
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MAX_WORDS)
    .flatMap((text, word) => gramsOfWord(text, GRAMS_TRIED).map((hash) => ({ word, hash, key: keyOf(hash) })));
}

/** Of `probe` in `segment`, or empty text. */
const POSTINGS: SQL = sql`coalesce((
  select split_part(split_part(postings, probe.key, 2), ' ', 1) from ${searchPages}
  where segment_id = segment.id and number = (probe.hash % segment.pages)::int
), '')`;

/**
 * The planner cannot know how early a search will stop, so Postgres would first compile it, which takes many
 * times as long as running it. The setting is local, since a pooler may lend the connection to others.
 */
function rowsUncompiled<Row>(db: Database, statement: SQL): Promise<Row[]> {
  const read = async (tx: Database): Promise<Row[]> => {
    await tx.execute(sql`set local jit = off`);
    return rowsOf<Row>(tx, statement);
  };
  return db.transaction(read, { accessMode: "read only" });
}

/**
 * The segments that reach into a range, in order, until `hits` of them have had every gram. The largest segment says
 * which grams are rare, and those are tried first, so most segments cost one page. It is one statement, so a segment that
 * is deleted meanwhile is seen whole or not at all. Postgres stops early, since it knows that a running
 * `count(*)` never falls. It does not know that of a count of a column.
 */
function readSegments(
  db: Database,
  { officeId, kind }: Shelf,
  probes: Probe[],
  { range, order, hits }: { range: Range; order: Order; hits: number },
): Promise<Segment[]> {
  const built = sql`${searchSegments} where office_id = ${officeId} and kind = ${kind} and draft_until is null`;
  const inOrder = sql.raw(`order by through_seq ${order === "asc" ? "asc" : "desc"}`);
  return rowsUncompiled(
    db,
    sql`with rarest as materialized (
        select hash, key from (
          select *, row_number() over (partition by word order by size) as rank from (
            select probe.*, octet_length(${POSTINGS}) as size
            from json_to_recordset(${JSON.stringify(probes)}::text::json) as probe (word int, hash bigint, key text),
              (select id, pages from ${built} order by bytes desc limit 1) segment
            offset 0
          ) sized
        ) ranked where rank <= ${sql.raw(String(GRAMS_USED))} order by size
      )
      select after_seq::float8 as after, through_seq::float8 as through, postings from (
        select *, count(*) filter (where postings is not null) over (${inOrder} rows unbounded preceding) as hits from (
          select after_seq, through_seq, case
            when not exists (select from rarest probe where ${POSTINGS} = '')
            then (select json_agg(${POSTINGS}) from rarest probe)
          end as postings
          from (
            select * from ${built} and through_seq > ${range.after} and after_seq < ${range.through} ${inOrder} offset 0
          ) segment ${inOrder} offset 0
        ) probed
      ) counted where hits <= ${sql.raw(String(hits))} ${inOrder}`,
  );
}

function intersect(a: number[], b: number[]): number[] {
  let at = 0;
  return a.filter((offset) => {
    while ((b[at] ?? Infinity) < offset) at++;
    return b[at] === offset;
  });
}

function numbersIn({ after, postings }: Segment, range: Range): number[] {
  return (postings?.map(readPostings).reduce(intersect) ?? [])
    .map((offset) => after + offset)
    .filter((seq) => seq > range.after && seq <= range.through);
}

/** What is left of a range, when it has been read in this order as far as the end of `read`. */
export function beyond(range: Range, read: Range, order: Order): Range {
  return order === "asc" ? { ...range, after: read.through } : { ...range, through: read.after };
}

/** Every place in a range where a text may have all the words, in order. It reads the index only as far as it is asked. */
export async function* findCandidates(
  db: Database,
  shelf: Shelf,
  words: string[],
  { range: whole, order }: { range: Range; order: Order },
): AsyncGenerator<Candidates> {
  const probes = probesFor(words);
  let range = whole;
  for (let hits = 2, more = probes.length > 0; more; hits *= GROWTH) {
    const segments = await readSegments(db, shelf, probes, { range, order, hits });
    more = segments.filter(({ postings }) => postings).length === hits;
    let found: number[] = [];
    for (const segment of segments) {
      const gap = beyond(range, segment, order === "asc" ? "desc" : "asc");
      if (gap.after < gap.through) {
        yield* [found, gap];
        found = [];
      }
      const numbers = numbersIn(segment, range);
      found = found.concat(order === "asc" ? numbers : numbers.reverse());
      range = beyond(range, segment, order);
    }
    yield found;
    more &&= range.after < range.through;
  }
  if (range.after < range.through) yield range;
}
