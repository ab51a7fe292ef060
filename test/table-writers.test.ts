import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { is, Table } from "drizzle-orm";
import { expect, test } from "vitest";
import * as schema from "@/db/schema";
import { root } from "../scripts/root.mjs";

const office = join(root, "lib/office");
const sources = readdirSync(office, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
  .map((file) => ({ file, text: readFileSync(join(office, file), "utf8") }));

/** The files that write a table, by the query builder, by a bulk insert or in SQL. */
function writersOf(table: string): string[] {
  const builder = `(\\.(insert|update|delete)|insertion)\\(\\s*${table}\\b`;
  const raw = `(insert into|update|delete from) \\$\\{${table}\\}`;
  return sources.filter(({ text }) => new RegExp(`${builder}|${raw}`).test(text)).map(({ file }) => file);
}

// The installation's one row is written at start-up, before there is any office. Triggers write the counts of mail.
const tables = Object.entries(schema).flatMap(([name, value]) =>
  is(value, Table) && !["installation", "inboxCounts"].includes(name) ? name : [],
);

test.each(tables)("%s is written by one folder", (table) => {
  expect([...new Set(writersOf(table).map(dirname))]).toHaveLength(1);
});

test("a job's row is changed only through the table of transitions, to erase an answer, or to add up its cost", () => {
  const updates = sources.filter(({ text }) => /\.update\(jobs\)|update \$\{jobs\}/.test(text));
  expect(updates.map(({ file }) => file)).toEqual([
    "work/jobs/erase-from-job.ts",
    "work/jobs/job-cost.ts",
    "work/jobs/move-job.ts",
  ]);
});
