import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { CrewfloorError } from "../../lib/contract";
import { END, FORMAT_VERSION, Header, type OnProgress, rowsInAll } from "./format";

export type Bytes = AsyncIterable<Uint8Array>;

/** Some rows of one table, each still a line of JSON. */
export interface Batch {
  table: Header["tables"][number];
  lines: string[];
}

export interface OpenBackup {
  header: Header;
  /** Ends normally only if the whole backup is there. */
  batches: AsyncGenerator<Batch>;
}

const BATCH_CHARACTERS = 1_000_000;

const notABackup = (): Error =>
  new CrewfloorError("invalid_request", 'This is not a Crewfloor backup. Give a file that "crewfloor backup" wrote.');
const damaged = (): Error =>
  new CrewfloorError("invalid_request", "The backup is cut short or damaged. Copy it again, or use another.");

async function* linesOf(bytes: Bytes): AsyncGenerator<string, undefined> {
  // The failure reaches the loop below, since `pipeline` destroys its last stream with it.
  const text = pipeline(Readable.from(bytes), createGunzip(), () => {}).setEncoding("utf8");
  let rest = "";
  try {
    for await (const chunk of text) {
      const lines = (chunk as string).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith("Z_")) throw error;
    throw message === "incorrect header check" ? notABackup() : damaged();
  }
  if (rest) yield rest;
}

function parseHeader(line: string | undefined): Header {
  let given: Partial<Header> | null;
  try {
    given = JSON.parse(line ?? "");
  } catch {
    throw notABackup();
  }
  if (given?.format !== "crewfloor-backup") throw notABackup();
  if (Number(given.version) > FORMAT_VERSION) throw fromNewerRelease();
  const { data } = Header.safeParse(given);
  if (!data) throw damaged();
  return data;
}

export function fromNewerRelease(): Error {
  return new CrewfloorError("conflict", "A newer release of Crewfloor wrote this backup. Upgrade, then restore it.");
}

async function* batchesOf(
  header: Header,
  source: AsyncGenerator<string>,
  onProgress?: OnProgress,
): AsyncGenerator<Batch> {
  let done = 0;
  try {
    for (const table of header.tables) {
      for (let left = table.rows; left > 0; ) {
        const lines: string[] = [];
        for (let size = 0; left > 0 && size < BATCH_CHARACTERS; left--) {
          const { value } = await source.next();
          if (!value?.startsWith("[")) throw damaged();
          lines.push(value);
          size += value.length;
        }
        yield { table, lines };
        done += lines.length;
        onProgress?.(done, rowsInAll(header));
      }
    }
    // Reading to the very end is what makes gzip compare its checksum.
    if ((await source.next()).value !== END || !(await source.next()).done) throw damaged();
  } finally {
    await source.return(undefined);
  }
}

export async function openBackup(bytes: Bytes, onProgress?: OnProgress): Promise<OpenBackup> {
  const lines = linesOf(bytes);
  try {
    const header = parseHeader((await lines.next()).value);
    return { header, batches: batchesOf(header, lines, onProgress) };
  } catch (error) {
    await lines.return(undefined);
    throw error;
  }
}

/** Reads a backup through, and throws unless it is whole. */
export async function checkBackup(bytes: Bytes, onProgress?: OnProgress): Promise<Header> {
  const { header, batches } = await openBackup(bytes, onProgress);
  while (!(await batches.next()).done);
  return header;
}
