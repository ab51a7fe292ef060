import { expect, onTestFinished, test, vi } from "vitest";
import { TurnClock } from "./turn-clock";

test("a turn's time stands still until every wait for a person has ended", () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const expired = vi.fn();
  const clock = new TurnClock(1000, expired);

  vi.advanceTimersByTime(600);
  clock.hold();
  clock.hold();
  clock.resume();
  vi.advanceTimersByTime(3_600_000);
  clock.resume();
  vi.advanceTimersByTime(399);
  expect(expired).not.toHaveBeenCalled();

  vi.advanceTimersByTime(1);
  expect(expired).toHaveBeenCalledOnce();
});
