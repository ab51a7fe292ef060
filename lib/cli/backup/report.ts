import { type Header, type OnProgress, rowsInAll } from "@/db/backup/format";

const count = (number: number): string => number.toLocaleString("en");

/** One line that changes on a terminal; elsewhere, a line for each tenth. */
export function showProgress(label: string): OnProgress {
  const { stderr } = process;
  let shown = 0;
  return (done, total) => {
    const step = Math.floor((done / total) * (stderr.isTTY ? 100 : 10));
    if (step === shown) return;
    shown = step;
    const line = `${label}: ${count(done)} of ${count(total)} rows`;
    stderr.write(stderr.isTTY && done < total ? `${line}\r` : `${line}\n`);
  };
}

function rowsIn({ tables }: Header, table: string): number {
  return tables.find(({ name }) => name === table)?.rows ?? 0;
}

export function describeContents(header: Header): string {
  const of = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
  return `${of(rowsIn(header, "offices"), "office")} and ${of(rowsIn(header, "agent_messages"), "message")}`;
}

export function contentsAsJson(file: string, header: Header): string {
  const tables = Object.fromEntries(header.tables.map(({ name, rows }) => [name, rows]));
  return JSON.stringify({ file, created_at: header.created_at, rows: rowsInAll(header), tables });
}
