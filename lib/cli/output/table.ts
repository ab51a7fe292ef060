import { oneLine, paint, print, type Style } from "../terminal";
import { truncate, widthOf } from "./width";

export interface Column<Row> {
  header: string;
  text(row: Row): string;
  /** What a pipe gets, where a program needs other words than a person does. */
  plain?(row: Row): string;
  style?(row: Row): Style | undefined;
  /** What becomes of it when the terminal is too narrow. Without this it stays whole. */
  narrow?: "shorten" | "drop";
}

/** One of several tables. A terminal gets its title, and a pipe its name as the first field of each line. */
export interface Section {
  name: string;
  title: string;
}

interface Measured<Row> {
  column: Column<Row>;
  /** The header, then a cell for each row. */
  cells: string[];
  width: number;
}

const GAP = "  ";
const SHORTEST = 8;
/** Text is shortened this far before a column is dropped for its sake. */
const READABLE = 48;

export function printFields(...fields: (string | number)[]): void {
  print(fields.map((field) => oneLine(String(field))).join("\t"));
}

/** Aligned and fitted on a terminal. In a pipe it has no header, a tab between fields, and nothing shortened. */
export function printTable<Row>(columns: Column<Row>[], rows: Row[], section?: Section): void {
  if (!process.stdout.isTTY) {
    const lead = section ? [section.name] : [];
    for (const row of rows) printFields(...lead, ...columns.map(({ text, plain = text }) => plain(row)));
    return;
  }
  if (rows.length === 0) return;
  if (section) print(`\n${paint("bold", section.title)}`);
  const room = process.stdout.columns || 80;
  const shown = fit(measured(columns, rows), room);
  for (let line = 0; line <= rows.length; line++) {
    const row = rows[line - 1];
    const cells = shown.map(({ column, cells, width }) => {
      const text = truncate(cells[line] ?? "", width);
      const style = row === undefined ? "dim" : column.style?.(row);
      return (style && text ? paint(style, text) : text) + " ".repeat(Math.max(0, width - widthOf(text)));
    });
    print(cells.join(GAP).trimEnd());
  }
}

function measured<Row>(columns: Column<Row>[], rows: Row[]): Measured<Row>[] {
  return columns.flatMap((column) => {
    const texts = rows.map((row) => oneLine(column.text(row)).normalize());
    if (texts.every((text) => text === "")) return [];
    const cells = [column.header.toUpperCase(), ...texts];
    return { column, cells, width: cells.reduce((widest, cell) => Math.max(widest, widthOf(cell)), 0) };
  });
}

/** No line may wrap, since what follows the wrap could pass for a row. */
function fit<Row>(columns: Measured<Row>[], room: number): Measured<Row>[] {
  const isText = ({ column }: Measured<Row>): boolean => column.narrow === "shorten";
  const total = (longestText: number): number =>
    columns.reduce((sum, one) => sum + Math.min(one.width, isText(one) ? longestText : Infinity) + GAP.length, 0) -
    GAP.length;

  const spare = columns.findLast(({ column }) => column.narrow === "drop");
  if (spare && total(READABLE) > room)
    return fit(
      columns.filter((one) => one !== spare),
      room,
    );
  for (let excess = total(Infinity) - room; excess > 0; excess--) {
    const texts = columns.filter((one) => isText(one) && one.width > SHORTEST);
    (texts.length > 0 ? texts : columns).reduce((a, b) => (b.width > a.width ? b : a)).width--;
  }
  return columns;
}
