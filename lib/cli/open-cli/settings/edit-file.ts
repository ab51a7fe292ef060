import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, extname } from "node:path";
import { reasonOf } from "@/db/failures";
import { CrewfloorError } from "@/lib/contract/errors";
import { type Entry, type Format, Unusable } from "./entries";
import { jsonFormat } from "./json-format";
import { excludeFormat, tomlFormat } from "./line-formats";

const FORMATS: Record<string, Format> = { ".json": jsonFormat, ".toml": tomlFormat, "": excludeFormat };
const BOM = "\ufeff";

export interface Change {
  file: string;
  add: Entry[];
  remove: Entry[];
  made: string[];
}

export interface Edit {
  file: string;
  /** Undefined where there is no file. */
  before: string | undefined;
  after: string | undefined;
  made: string[];
}

/** Runs `read` on a file's text, and names the file in whatever is wrong with it. */
export function withText<Result>(file: string, read: (text: string, whole: string | undefined) => Result): Result {
  try {
    const whole = readText(file);
    return read(whole?.replace(/^\ufeff/, "") ?? "", whole);
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    throw new CrewfloorError("invalid_request", `${file} ${error.message}; nothing was changed.`);
  }
}

function readText(file: string): string | undefined {
  try {
    // A pattern for git may be in any encoding, and Latin-1 gives every byte back.
    if (!extname(file)) return readFileSync(file, "latin1");
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    if (error instanceof TypeError) throw new Unusable("is not UTF-8 text. Save it as that, and run this again");
    throw new Unusable(`cannot be read (${reasonOf(error)})`);
  }
}

/** Works out a file's new text, and writes nothing. */
export function planEdit({ file, add, remove, made: madeBefore }: Change): Edit {
  return withText(file, (original, before) => {
    const format = FORMATS[extname(file)] ?? jsonFormat;
    const made = new Set(madeBefore);
    if (before === undefined && add.length > 0) made.add("file");
    if (!existsSync(dirname(file)) && add.length > 0) made.add("folder");
    let text = original;
    for (const entry of remove) text = format.remove(text, entry, made);
    for (const entry of add) text = format.add(text, entry, made);
    const isGone = text === "" && (before === undefined || made.has("file"));
    const after = isGone ? undefined : (before?.startsWith(BOM) ? BOM : "") + text;
    return { file, before, after, made: [...made].sort() };
  });
}

/** An open CLI watches its settings, so it must never find them half written. A link and a file's mode are kept. */
export function applyEdit({ file, before, after, made }: Edit): void {
  const folder = dirname(file);
  if (after === undefined) {
    if (before !== undefined) rmSync(file);
    if (made.includes("folder") && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    return;
  }
  if (after === before) return;
  const target = before === undefined ? file : realpathSync(file);
  const draft = `${target}.${process.pid}.draft`;
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(draft, after, { mode: 0o600, flush: true, encoding: extname(file) ? "utf8" : "latin1" });
    if (before !== undefined) chmodSync(draft, statSync(target).mode);
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new CrewfloorError("forbidden", `Cannot write ${file} (${reasonOf(error)}); mend that, and run this again.`);
  }
}
