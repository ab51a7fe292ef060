import { once } from "node:events";
import { fstatSync } from "node:fs";
import { CrewfloorError, LIMITS } from "../../contract";
import { remark } from "../terminal";
import { readUpTo } from "./read-bytes";

const SOCKET_WAIT_S = 3;
const PIPE_WAIT_S = 10;

/** After `--attach *.png` or `--after 1 2`, all values but the first would be taken for words of the text. */
export function refuseStrayValues(words: string[], lists: Record<string, string[] | undefined>): void {
  const flag = Object.keys(lists).find((name) => lists[name]);
  if (!flag || words.filter((word) => word !== "-").length < 2) return;
  const remedy = "Repeat the flag for each value, and put the text in quotes";
  throw new CrewfloorError("invalid_request", `--${flag} takes one value, so nothing was done. ${remedy}.`);
}

/** Joins a command's last arguments, with standard input in the place of a last `-`. */
export async function readText(words: string[]): Promise<string> {
  if (words.at(-1) !== "-") return words.join(" ");
  if (process.stdin.isTTY) remark("Type the text, then press Ctrl-D.");
  return [words.slice(0, -1).join(" "), await readStandardInput()].filter(Boolean).join("\n\n");
}

/**
 * Standard input, where it need not be given. A program that starts a command often leaves it open and writes nothing.
 * A shell's `|` looks the same until its writer speaks, so a silent pipe is refused, and never taken for an empty one.
 */
export async function readOptionalInput(remedy: string): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY) return "";
  const kind = fstatSync(0);
  if (!kind.isFIFO() && !kind.isSocket()) {
    const bytes = await readInputBytes();
    if (bytes.length === 0 || bytes.length >= kind.size) return textOf(bytes);
    // As in `while read title; do …; done < titles`, whose other lines would be lost in this one's text.
    const cause = "Standard input is a file that something else has begun to read";
    throw new CrewfloorError("invalid_request", `${cause}, so nothing was done. ${remedy}`);
  }

  const waitS = kind.isFIFO() ? PIPE_WAIT_S : SOCKET_WAIT_S;
  const signal = AbortSignal.timeout(waitS * 1000);
  // An empty stream ends as soon as it is readable, so reading has to begin first.
  const reading = readStandardInput();
  await Promise.race([reading, once(stdin, "readable", { signal }).catch(() => undefined)]);
  if (!signal.aborted) return reading;

  reading.catch(() => undefined);
  stdin.destroy();
  const silence = `Nothing came on standard input in ${waitS} seconds`;
  if (kind.isFIFO()) throw new CrewfloorError("invalid_request", `${silence}, so nothing was done. ${remedy}`);
  remark(`${silence}, so it is left out. ${remedy}`);
  return "";
}

async function readStandardInput(): Promise<string> {
  return textOf(await readInputBytes());
}

async function readInputBytes(): Promise<Buffer> {
  // Some slack for a byte-order mark and a last line break, which are not sent. The server has the exact limit.
  const bytes = await readUpTo(process.stdin, LIMITS.fieldBytes + 5);
  if (!bytes) {
    const limit = `${LIMITS.fieldBytes / 1024} KiB`;
    throw new CrewfloorError("too_large", `Standard input is over ${limit}; shorten it, or send it with --attach.`);
  }
  return bytes;
}

function textOf(bytes: Buffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r?\n$/, "");
  } catch {
    throw new CrewfloorError("invalid_request", "Standard input is not UTF-8 text; convert it first, as iconv does.");
  }
}
