import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { ManualClock } from "@/test/harness";
import { Pace } from "./pace";

function setUp() {
  const clock = new ManualClock();
  const pace = new Pace(clock);
  const giveWay = pace.begin();
  const pass = (ms) => clock.set(clock.now().getTime() + ms);
  /** Ends a step that took this long. The result says whether the next may begin. */
  function step(ms) {
    let over = false;
    pass(ms);
    void giveWay().then(() => {
      over = true;
    });
    return () => nextTurn().then(() => over);
  }
  return { clock, pace, pass, step };
}

test("a step rests nineteen times as long as it took, but only while the server is in use", async () => {
  const { pace, pass, step } = setUp();
  expect(await step(10)()).toBe(true);

  pace.onUse();
  const mayGoOn = step(10);
  pass(189);
  expect(await mayGoOn()).toBe(false);
  pass(1);
  expect(await mayGoOn()).toBe(true);

  expect(await step(10)()).toBe(true);
});

test("a server that stops does not wait for a rest", async () => {
  const { clock, pace, step } = setUp();
  pace.onUse();
  const mayGoOn = step(10);
  pace.hurry();
  expect(await mayGoOn()).toBe(true);
  expect(await step(10)()).toBe(true);
  expect(clock.pending).toBe(0);
});
