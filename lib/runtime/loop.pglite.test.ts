import { expect, test } from "vitest";
import { ManualClock } from "@/test/harness";
import { createLog } from "./log";
import { Loop, type Run } from "./loop";

function looping(work: () => unknown = () => {}) {
  const clock = new ManualClock(0);
  const runs: (Run & { at: number })[] = [];
  const logs: string[] = [];
  const run = async (given: Run) => {
    runs.push({ ...given, at: clock.now().getTime() });
    return work();
  };
  const loop = new Loop(
    { name: "task", everyMs: 30_000, run },
    clock,
    createLog("info", { write: (line) => logs.push(line) }),
  );
  async function visit(...times: number[]) {
    for (const time of times) {
      clock.set(time);
      await new Promise(setImmediate);
    }
  }
  return { loop, clock, runs, logs, visit, times: () => runs.map(({ at }) => at) };
}

test("runs at once, then at its interval or when the task says, whichever is sooner", async () => {
  const due = [new Date(5000), new Date(999_000)];
  const { visit, times } = looping(() => due.shift());
  await visit(0, 4999, 5000, 34_999, 35_000);
  expect(times()).toEqual([0, 5000, 35_000]);
});

test("many nudges share one run, and never put it off", async () => {
  const { loop, visit, times } = looping();
  for (const time of [0, 100, 200, 399]) {
    await visit(time);
    loop.runWithin(400);
  }
  await visit(400, 1000);
  expect(times()).toEqual([0, 400]);
});

test("a nudge during a run brings another after it, never beside it", async () => {
  const unfinished: (() => void)[] = [];
  const { loop, visit, times } = looping(() => new Promise<void>((resolve) => unfinished.push(resolve)));
  await visit(0);
  loop.runWithin(400);
  await visit(500);
  expect(times()).toEqual([0]);
  unfinished[0]();
  await visit(500, 500);
  expect(times()).toEqual([0, 500]);
});

test("outlives an outage, logs it once, and tells the next run", async () => {
  const away = Object.assign(new Error("refused"), { code: "ECONNREFUSED" });
  const outcomes = [undefined, away, away];
  const { visit, runs, logs } = looping(() => {
    const outcome = outcomes.shift();
    if (outcome) throw outcome;
  });
  await visit(0, 30_000, 31_000, 32_000, 62_000);
  expect(runs.map(({ afterAbsence }) => afterAbsence)).toEqual([true, false, true, true, false]);
  expect(logs.map((line) => JSON.parse(line).level)).toEqual(["warn", "info"]);
});

test("leaves no timer when stopped", async () => {
  const { loop, clock, visit } = looping();
  await visit(0);
  await loop.stop();
  loop.runWithin(0);
  expect(clock.pending).toBe(0);
});
