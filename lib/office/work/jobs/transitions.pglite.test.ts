import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findTransition, TRANSITIONS } from "./transitions";

test("every row can be reached", () => {
  const hidden = TRANSITIONS.filter(
    (row) =>
      !row.from.some((status) =>
        row.by.some((party) => findTransition(row.cause, { status, parties: [party], guards: row.when ?? [] }) === row),
      ),
  );
  expect(hidden).toEqual([]);
});

test("the diagram in the docs has every move that the office makes by itself, and no other", () => {
  const page = readFileSync(new URL("../../../../docs/job-statuses.md", import.meta.url), "utf8");
  const drawn = [...page.matchAll(/^ +(\w+) --> (\w+): (.+)$/gm)].flatMap(([, from, to, causes]) =>
    causes.split(", ").map((cause) => ({ from, to, cause })),
  );
  const automatic = TRANSITIONS.filter(({ by }) => by.includes("office")).flatMap(({ from, to, cause }) =>
    from.flatMap((status) => (to && to !== status ? [{ from: status, to, cause }] : [])),
  );
  expect(drawn).toEqual(expect.arrayContaining(automatic));
  const inTable = ({ from, to, cause }) =>
    TRANSITIONS.some((row) => row.cause === cause && row.to === to && row.from.includes(from));
  expect(drawn.filter((edge) => !inTable(edge))).toEqual([]);
  expect(TRANSITIONS.map(({ cause }) => cause).filter((cause) => !page.includes(`\`${cause}\``))).toEqual([]);
});
