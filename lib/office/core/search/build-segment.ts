import { randomUUID } from "node:crypto";
import { and, eq, gt, isNotNull, lt, ne, type SQL, sql } from "drizzle-orm";
import { PIECE_BYTES } from "@/db/bounded-reads";
import { type Database, rowsOf } from "@/db/database";
import { type SearchSegmentRow, searchPages, searchSegments } from "@/db/schema";
import type { Services } from "../context";
import type { Tx } from "../scope";
import { plusSeconds } from "../time";
import { writeAsSystem } from "../write";
import { fold } from "./grams";
import type { GiveWay } from "./pace";
import { NO_END, type Range, SEARCHED, type Shelf, selectFirst } from "./searched-texts";
import { type FoldedText, MAX_TEXTS, pageCount, pagesOf } from "./segment-pages";

/** A search looks into every segment, and an edit has one built again. */
const SEGMENT_BYTES = 2 * 1024 * 1024;
/** What a shorter text counts as, so that no segment has too many. */
const LEAST_TEXT_BYTES = SEGMENT_BYTES / MAX_TEXTS;
/** Less than this at the end of a history is read as fast as it could be looked up. */
const WORTH_INDEXING_BYTES = 32 * 1024;
const TEXTS_AT_ONCE = 1000;
/** Several times what a full segment takes on a busy server, with its rests. */
const DRAFT_S = 300;

/** `taken` means that another instance is building a segment there. */
export type Outcome = "built" | "complete" | "taken";

function onShelf({ officeId, kind }: Shelf): SQL | undefined {
  return and(eq(searchSegments.office_id, officeId), eq(searchSegments.kind, kind));
}

function sizesIn(db: Database, shelf: Shelf, range: Range): Promise<{ seq: number; value: number }[]> {
  const lengths = SEARCHED[shelf.kind].columns.map((column) => sql`coalesce(octet_length(${column}), 0)`);
  const bytes = sql`greatest(${sql.join(lengths, sql` + `)}, ${LEAST_TEXT_BYTES})`;
  return rowsOf(db, selectFirst(shelf, range, bytes, TEXTS_AT_ONCE));
}

/** The first range that no segment covers. It takes in the small segments before it, so that there are always few. */
async function nextRange(db: Database, shelf: Shelf, now: Date): Promise<Range | Exclude<Outcome, "built">> {
  const all = await db.select().from(searchSegments).where(onShelf(shelf)).orderBy(searchSegments.through_seq);
  if (all.some(({ draft_until }) => draft_until && draft_until > now)) return "taken";
  const built = all.filter(({ draft_until }) => !draft_until);
  const afterGap = built.find(({ after_seq }, at) => after_seq > (built[at - 1]?.through_seq ?? 0));
  const before = afterGap ? built.slice(0, built.indexOf(afterGap)) : built;
  const range = { after: before.at(-1)?.through_seq ?? 0, through: afterGap?.after_seq ?? NO_END };

  let bytes = (await sizesIn(db, shelf, range)).reduce((sum, { value }) => sum + value, 0);
  if (!afterGap && bytes < WORTH_INDEXING_BYTES) return "complete";
  for (const segment of before.reverse()) {
    if (segment.bytes > 2 * bytes || segment.bytes + bytes > SEGMENT_BYTES) break;
    bytes += segment.bytes;
    range.after = segment.after_seq;
  }
  return range;
}

/**
 * The draft is stored under the office's lock, before any text is read. So an edit has either committed already, or will
 * find the draft and delete it, and no text can be added to its range.
 */
async function beginDraft({ db, office, now }: Tx, shelf: Shelf): Promise<SearchSegmentRow | Outcome> {
  const range = await nextRange(db, shelf, now);
  if (typeof range === "string") return range;
  const draft = {
    id: randomUUID(),
    office_id: office.id,
    kind: shelf.kind,
    after_seq: range.after,
    through_seq: Math.min(range.through, office.last_seq),
    bytes: 0,
    pages: 0,
    draft_until: plusSeconds(now, DRAFT_S),
  };
  await db.delete(searchSegments).where(and(onShelf(shelf), isNotNull(searchSegments.draft_until)));
  await db.insert(searchSegments).values(draft);
  return draft;
}

interface Contents {
  texts: FoldedText[];
  bytes: number;
  through: number;
}

/** As much of a range as one segment holds, read a piece at a time. */
async function readTexts(db: Database, shelf: Shelf, range: Range, giveWay: GiveWay): Promise<Contents> {
  const text = sql`concat_ws(' ', ${sql.join(SEARCHED[shelf.kind].columns, sql`, `)})`;
  const texts: FoldedText[] = [];
  for (let [bytes, after] = [0, range.after]; ; await giveWay()) {
    const sizes = await sizesIn(db, shelf, { ...range, after });
    if (sizes.length === 0) return { texts, bytes, through: range.through };
    const piece = { after, through: after };
    const pieceEnd = bytes + PIECE_BYTES;
    for (const { seq, value } of sizes) {
      if (bytes >= pieceEnd || (bytes > 0 && bytes + value > SEGMENT_BYTES)) break;
      bytes += value;
      piece.through = seq;
    }
    if (piece.through === after) return { texts, bytes, through: after };
    const rows = await rowsOf<{ seq: number; value: string }>(db, selectFirst(shelf, piece, text, TEXTS_AT_ONCE));
    for (const { seq, value } of rows) texts.push({ offset: seq - range.after, folded: fold(value) });
    after = piece.through;
  }
}

/** Stores nothing if the draft has been deleted. It is a transaction so that it leaves a nearly full disk alone. */
async function storePages(db: Database, draftId: string, first: number, pages: string[]): Promise<void> {
  await db.transaction((tx) =>
    tx.execute(sql`insert into ${searchPages} (segment_id, number, postings)
      select draft.id, ${first} + place - 1, postings
      from (select id from ${searchSegments} where id = ${draftId} for key share) draft,
        string_to_table(${pages.join("\n")}, chr(10)) with ordinality as pages (postings, place)`),
  );
}

async function writePages(db: Database, draftId: string, texts: FoldedText[], giveWay: GiveWay): Promise<void> {
  let [first, bytes] = [0, 0];
  const piece: string[] = [];
  for await (const page of pagesOf(texts, giveWay)) {
    if (bytes >= PIECE_BYTES) {
      await storePages(db, draftId, first, piece);
      await giveWay();
      first += piece.splice(0).length;
      bytes = 0;
    }
    piece.push(page);
    bytes += page.length;
  }
  await storePages(db, draftId, first, piece);
}

/** Puts the draft in the place of the segments that it took in, unless an edit has deleted it. */
async function finishDraft({ db }: Tx, shelf: Shelf, draft: SearchSegmentRow, contents: Contents): Promise<void> {
  const { id, after_seq, through_seq } = searchSegments;
  const finished = await db
    .update(searchSegments)
    .set({ through_seq: contents.through, bytes: contents.bytes, pages: pageCount(contents.texts), draft_until: null })
    .where(eq(id, draft.id))
    .returning({ id });
  if (finished.length === 0) return;
  await db
    .delete(searchSegments)
    .where(and(onShelf(shelf), ne(id, draft.id), gt(through_seq, draft.after_seq), lt(after_seq, contents.through)));
}

/** Builds the next segment that a shelf needs. The office is locked only to begin it and to finish it. */
export async function buildSegment(services: Services, shelf: Shelf, giveWay: GiveWay): Promise<Outcome> {
  const { db, clock } = services;
  const wanted = await nextRange(db, shelf, clock.now());
  if (typeof wanted === "string") return wanted;
  const draft = await writeAsSystem(services, shelf.officeId, (tx) => beginDraft(tx, shelf));
  if (typeof draft === "string") return draft;
  const contents = await readTexts(db, shelf, { after: draft.after_seq, through: draft.through_seq }, giveWay);
  await writePages(db, draft.id, contents.texts, giveWay);
  await writeAsSystem(services, shelf.officeId, (tx) => finishDraft(tx, shelf, draft, contents));
  await giveWay();
  return "built";
}
