import { stripVTControlCharacters, styleText } from "node:util";

export type Style = Parameters<typeof styleText>[0];

/** Other people's text must neither drive the terminal nor reorder what it shows. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const coloured = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY && stream.hasColors());
  return coloured ? styleText(style, text, { validateStream: false }) : text;
}

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** For the person watching, on standard error, so that a pipe gets only the result. */
export function remark(line: string): void {
  process.stderr.write(`${paint("dim", printable(line), process.stderr)}\n`);
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

/** Shows `label` while `work` runs: with a spinner and the time on a terminal, and as one line elsewhere. */
export async function whileWaiting<Result>(label: string, work: Promise<Result>): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") {
    remark(`${label}…`);
    return work;
  }
  const started = Date.now();
  let frame = 0;
  const timer = setInterval(() => {
    const line = `${SPINNER[frame++ % SPINNER.length]} ${label} (${Math.floor((Date.now() - started) / 1000)} s)`;
    stderr.write(`\r${paint("dim", printable(line).slice(0, (stderr.columns || 80) - 1), stderr)}\x1b[K`);
  }, 100);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    stderr.write("\r\x1b[K");
  }
}

/** Aborts at Ctrl-C or SIGTERM. A second one ends the process in the usual way. */
export function untilInterrupted(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    controller.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return controller.signal;
}
