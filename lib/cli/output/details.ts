import { oneLine, paint, print, printable, type Style } from "../terminal";
import { printFields } from "./table";
import { wrap } from "./width";

/** A name and its value. One with no value is left out. */
export type Detail = [name: string, value: string | false | null | undefined, style?: Style | undefined];

const GUTTER = "│ ";

/** Wraps before the terminal would, so that every line on the screen begins as its caller begins it. */
function linesOf(text: string, indent: number): string[] {
  const { isTTY, columns } = process.stdout;
  if (!isTTY) return text.split("\n");
  const width = Math.max(10, (columns || 80) - indent);
  return text
    .replaceAll("\t", "    ")
    .split("\n")
    .flatMap((line) => wrap(line, width));
}

/** Someone else's text, with a mark before each line, so that none of it can pass for the command's own. */
export function quote(text: string, styleOf?: (line: string) => Style | undefined): string {
  const gutter = paint("dim", GUTTER);
  const quoted = (line: string): string[] => {
    const style = styleOf?.(line);
    return linesOf(line, GUTTER.length).map((part) => gutter + (style ? paint(style, part) : part));
  };
  return printable(text).split("\n").flatMap(quoted).join("\n");
}

export function printTitle(title: string): void {
  print(paint("bold", linesOf(oneLine(title), 2).join("\n  ")));
}

export function printDetails(details: Detail[]): void {
  const indent = Math.max(...details.map(([name, value]) => (value ? name.length : 0))) + 2;
  for (const [name, value, style] of details) {
    if (!value) continue;
    if (!process.stdout.isTTY) printFields(fieldOf(name), value);
    else {
      const text = linesOf(oneLine(value), indent)
        .map((line) => line.trim())
        .join(`\n${" ".repeat(indent)}`);
      print(paint("dim", name.padEnd(indent)) + (style ? paint(style, text) : text));
    }
  }
}

/** A text of many lines. In a pipe, each of them begins with the name and a tab. */
export function printText(name: string, text: string | null | undefined): void {
  if (!text?.trim()) return;
  if (process.stdout.isTTY) print(`\n${paint("bold", name)}\n${quote(text.trimEnd())}`);
  else for (const line of printable(text).trimEnd().split("\n")) print(`${fieldOf(name)}\t${line}`);
}

function fieldOf(name: string): string {
  return name.toLowerCase().replaceAll(" ", "_");
}
