import { type EntryKind, formatCost, type TranscriptEntry, type Turn } from "@/lib/contract";
import { formatDuration } from "@/lib/dashboard/format";
import { quote } from "../output/details";
import { diffStyles } from "../output/diff-styles";
import { truncate } from "../output/width";
import { oneLine, paint, print, printable, type Style } from "../terminal";
import type { TranscriptListener } from "./transcript-reader";

/** A line that has not ended is shown once its writer has been silent for this long. */
const QUIET_MS = 2000;

const KIND_STYLES: Record<EntryKind, Style> = {
  text: "green",
  thinking: "dim",
  plan: "magenta",
  tool: "cyan",
  diff: "cyan",
  log: "dim",
  notice: "yellow",
  message: "yellow",
};

/** Prints a transcript as it grows: a heading for each entry, and its text beneath, a whole line at a time. */
export class TranscriptPrinter implements TranscriptListener {
  private heading = "";
  private kind: EntryKind = "text";
  private styleOf: ((line: string) => Style | undefined) | undefined;
  private unfinished = "";
  private grewAt = 0;
  private hasSpoken = false;
  private readonly inputsShown = new Map<number, number>();

  constructor(private readonly handle: string) {}

  started({ created_at, attempt }: Turn): void {
    this.hasSpoken = false;
    this.heading = "";
    this.inputsShown.clear();
    const time = new Date(created_at).toTimeString().slice(0, 8);
    if (process.stdout.isTTY) print("");
    this.printHeading("turn", `${this.handle} began at ${time}${attempt > 1 ? `, attempt ${attempt}` : ""}`, "bold");
  }

  added(_turn: Turn, { number, kind, title, input, input_bytes, text, status, exit_code }: TranscriptEntry): void {
    const heading = `${number} ${title}`;
    if (heading !== this.heading) {
      this.flush();
      this.heading = heading;
      this.styleOf = kind === "diff" ? diffStyles() : kind === "thinking" ? () => "dim" : undefined;
      if (process.stdout.isTTY || title) this.printHeading(kind, title ?? "", KIND_STYLES[kind]);
    }
    this.kind = kind;
    this.hasSpoken ||= kind === "text";
    if (input && this.inputsShown.get(number) !== input_bytes) {
      this.flush();
      this.inputsShown.set(number, input_bytes);
      this.printLines("input", input.trimEnd(), () => "dim");
    }

    const grown = this.unfinished + text;
    const end = grown.lastIndexOf("\n");
    if (end >= 0) this.printLines(kind, grown.slice(0, end), this.styleOf);
    this.unfinished = grown.slice(end + 1);
    this.grewAt = Date.now();
    if (status === "completed" || status === "failed") this.flush();
    if (status === "failed" || exit_code) this.printHeading("failed", exit_code ? `exit code ${exit_code}` : "", "red");
  }

  ended({ status, reason, error, output, created_at, ended_at, cost_usd, cost_estimated }: Turn): void {
    this.flush();
    // A program's answer is its output, which its transcript lacks. A model's has been shown as it was written.
    for (const [name, text] of [
      ["output", !this.hasSpoken && output],
      ["error", error],
    ] as const) {
      if (!text) continue;
      if (process.stdout.isTTY) this.printHeading(name, "", name === "error" ? "red" : "green");
      this.printLines(name, text.trimEnd());
    }
    const took = formatDuration(Date.parse(ended_at ?? created_at) - Date.parse(created_at), 2);
    const how = status === "completed" ? "finished" : `stopped (${reason?.replace("_", " ")})`;
    const cost = cost_usd ? `, ${formatCost(cost_usd, cost_estimated)}` : "";
    this.printHeading("turn", `${this.handle} ${how} after ${took}${cost}`, "bold");
  }

  flush(): void {
    if (this.unfinished) this.printLines(this.kind, this.unfinished, this.styleOf);
    this.unfinished = "";
  }

  flushIfQuiet(): void {
    if (Date.now() - this.grewAt >= QUIET_MS) this.flush();
  }

  private printHeading(name: string, text: string, style: Style): void {
    const { isTTY, columns } = process.stdout;
    if (!isTTY) print(`${name}\t${oneLine(text)}`);
    else print(`${paint(style, name)} ${truncate(oneLine(text), (columns || 80) - name.length - 1)}`.trimEnd());
  }

  private printLines(name: string, text: string, styleOf?: (line: string) => Style | undefined): void {
    // Beneath a tool's title, a pipe could not otherwise tell its output from the title of the next.
    const field = name === "tool" || name === "diff" ? `${name}_text` : name;
    if (process.stdout.isTTY) print(quote(text, styleOf));
    else print(`${field}\t${printable(text).replaceAll("\n", `\n${field}\t`)}`);
  }
}
