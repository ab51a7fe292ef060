import { stripVTControlCharacters, styleText } from "node:util";
import { truncate } from "./output/width";

export type Style = Parameters<typeof styleText>[0];

/** Other people's text must neither drive the terminal nor reorder what it shows. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** For a cell or a sentence, where a line break or a tab would begin a row or a column of the writer's own. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, " ")).trim();
}

/** For what a person approves. `printable` would hide a part of it, so each unseen character is spelled out. */
export function revealed(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[^\P{Cf}\u200d]|[\u2028\u2029]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    if (code < 0x20) return `^${String.fromCharCode(code + 0x40)}`;
    return `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const coloured = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY && stream.hasColors());
  return coloured ? styleText(style, text, { validateStream: false }) : text;
}

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** JSON leaves some characters raw that a terminal obeys. Their escapes mean the same to a parser. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function printJson(value: unknown): void {
  print(jsonText(value, process.stdout.isTTY ? 2 : undefined));
}

/** For the person watching, on standard error, so that a pipe gets only the result. */
export function remark(line: string): void {
  process.stderr.write(`${paint("dim", printable(line), process.stderr)}\n`);
}

/** What to type next. A script has no use for it. */
export function hint(line: string): void {
  if (process.stdout.isTTY) remark(`\n${line}`);
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

export interface Progress {
  show(label: string): void;
  stop(): void;
}

/** Shows a label with a spinner and the time on a terminal, and elsewhere a line each time that it changes. */
export function startProgress(): Progress {
  const { stderr } = process;
  let shown = "";
  if (!stderr.isTTY || process.env.TERM === "dumb") {
    return {
      show(label) {
        if (label !== shown) remark(`${oneLine(label)}…`);
        shown = label;
      },
      stop() {},
    };
  }
  const started = Date.now();
  let frame = 0;
  const timer = setInterval(() => {
    const line = `${SPINNER[frame++ % SPINNER.length]} ${shown} (${Math.floor((Date.now() - started) / 1000)} s)`;
    if (shown) stderr.write(`\r${paint("dim", truncate(line, (stderr.columns || 80) - 1), stderr)}\x1b[K`);
  }, 100);
  return {
    show(label) {
      shown = oneLine(label);
    },
    stop() {
      clearInterval(timer);
      stderr.write("\r\x1b[K");
    },
  };
}

export function whileWaiting<Result>(label: string, work: Promise<Result>): Promise<Result> {
  const progress = startProgress();
  progress.show(label);
  return work.finally(progress.stop);
}

/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Aborts at Ctrl-C or SIGTERM, or after `seconds`. A second signal ends the process in the usual way. */
export function untilInterrupted(seconds?: number): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    controller.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  if (seconds !== undefined) setTimeout(stop, Math.min(seconds * 1000, LONGEST_TIMER_MS)).unref();
  return controller.signal;
}
