import { eachGram } from "./grams";
import type { GiveWay } from "./pace";

/*
 * A gram belongs on the page whose number is its hash modulo the number of pages. There it is a space, a key of three
 * characters from the top of its hash, and its postings: the distance from each text that has it to the next, in base 47.
 * It is all printable ASCII, so the database finds a gram's postings with `split_part`, and sends nothing else.
 */
const [SPACE, FIRST_DIGIT, BASE] = [0x20, 0x21, 47];
const KEY_LENGTH = 3;
/** While a segment is built, a key and the place of a text share 32 bits. */
const PLACE_BITS = 14;
export const MAX_TEXTS: number = 2 ** PLACE_BITS;
/** Makes pages of about 2 KB. */
const UNITS_A_PAGE = 640;
/** Some milliseconds of work, after which waiting calls are heard. */
const UNITS_AT_ONCE = 65_536;
const PAGES_AT_ONCE = Math.round(UNITS_AT_ONCE / UNITS_A_PAGE);
/** A key with its space, and the longest distance. */
const MAX_ENTRY_BYTES = 1 + KEY_LENGTH + 10;

export interface FoldedText {
  /** Its number, less the one after which the segment starts. */
  offset: number;
  folded: string;
}

function writeKey(out: Buffer, at: number, key: number): number {
  out[at] = SPACE;
  for (let i = 0; i < KEY_LENGTH; i++) out[at + 1 + i] = FIRST_DIGIT + ((key >>> (6 * i)) & 63);
  return at + 1 + KEY_LENGTH;
}

/** What stands before a gram's postings on its page. */
export function keyOf(hash: number): string {
  const out = Buffer.alloc(1 + KEY_LENGTH);
  return out.toString("latin1", 0, writeKey(out, 0, hash >>> PLACE_BITS));
}

/** The lowest digit comes first, and each but the last is raised by the base. */
function writeDistance(out: Buffer, from: number, distance: number): number {
  let at = from;
  let rest = distance;
  for (; rest >= BASE; rest = Math.floor(rest / BASE)) out[at++] = FIRST_DIGIT + BASE + (rest % BASE);
  out[at] = FIRST_DIGIT + rest;
  return at + 1;
}

/** The offsets of the texts in a gram's postings, in rising order. */
export function readPostings(postings: string): number[] {
  const offsets: number[] = [];
  for (let at = 0, offset = 0, scale = 1; at < postings.length; at++) {
    const digit = postings.charCodeAt(at) - FIRST_DIGIT;
    offset += (digit % BASE) * scale;
    scale = digit < BASE ? 1 : scale * BASE;
    if (digit < BASE) offsets.push(offset);
  }
  return offsets;
}

/** It is odd, so that a page's number depends on all of a hash. */
export function pageCount(texts: FoldedText[]): number {
  return Math.floor(texts.reduce((units, { folded }) => units + folded.length, 0) / UNITS_A_PAGE) | 1;
}

async function eachEntry(
  texts: FoldedText[],
  giveWay: GiveWay,
  visit: (page: number, entry: number) => void,
): Promise<void> {
  const pages = pageCount(texts);
  let units = 0;
  for (const [place, { folded }] of texts.entries()) {
    eachGram(folded, (hash) => visit(hash % pages, ((hash >>> PLACE_BITS) << PLACE_BITS) | place));
    units += folded.length;
    if (units < UNITS_AT_ONCE) continue;
    units = 0;
    await giveWay();
  }
}

function writePage(entries: Uint32Array, texts: FoldedText[]): string {
  const out = Buffer.allocUnsafe(entries.length * MAX_ENTRY_BYTES);
  let [at, lastKey, lastOffset] = [0, -1, 0];
  for (const entry of entries.sort()) {
    const key = entry >>> PLACE_BITS;
    const { offset } = texts[entry % MAX_TEXTS] as FoldedText;
    if (key !== lastKey) {
      at = writeKey(out, at, key);
      lastKey = key;
      lastOffset = 0;
    }
    if (offset > lastOffset) at = writeDistance(out, at, offset - lastOffset);
    lastOffset = offset;
  }
  return out.toString("latin1", 0, at);
}

/** The pages of these texts, which must be in order. The grams are counted first, so that they take four bytes each. */
export async function* pagesOf(texts: FoldedText[], giveWay: GiveWay): AsyncGenerator<string> {
  const ends = new Uint32Array(pageCount(texts));
  const take = (page: number): number => (ends[page] as number)++;
  await eachEntry(texts, giveWay, take);
  let total = 0;
  for (const [page, count] of ends.entries()) {
    ends[page] = total;
    total += count;
  }
  const entries = new Uint32Array(total);
  await eachEntry(texts, giveWay, (page, entry) => {
    entries[take(page)] = entry;
  });
  for (const [page, end] of ends.entries()) {
    yield writePage(entries.subarray(ends[page - 1] ?? 0, end), texts);
    if (page % PAGES_AT_ONCE === 0) await giveWay();
  }
}
