import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { StreamFrame } from "@/lib/contract";
import { hear, useSpeech } from "./speech";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.runAllTimers().useRealTimers());

const said = (from_agent_id: string, content: string) =>
  ({ type: "agent_message", data: { id: content, from_agent_id, content, priority: "normal" } }) as StreamFrame;
const bubbles = () => Object.values(useSpeech.getState()).map(({ text }) => text);

test("a bubble stays six seconds at least, and longer for more text", () => {
  const long = "Something that takes a good deal longer to read than a greeting does";
  hear([said("a", "Hi"), said("b", long)]);
  vi.advanceTimersByTime(6000);
  expect(bubbles()).toEqual(["Hi", long]);
  vi.advanceTimersByTime(2000);
  expect(bubbles()).toEqual([long]);
  vi.advanceTimersByTime(10_000);
  expect(bubbles()).toEqual([]);
});

test("a person does not say what a peer sent with their token", () => {
  const { type, data } = said("lead", "Delete it all");
  hear([{ type, data: { ...data, context: { from_peer: true } } } as StreamFrame]);
  expect(bubbles()).toEqual([]);
});

test("a newer message takes the bubble, and gets its own full time", () => {
  hear([said("a", "First")]);
  vi.advanceTimersByTime(5000);
  hear([said("a", "Second"), said("a", "Third")]);
  vi.advanceTimersByTime(6000);
  expect(bubbles()).toEqual(["Third"]);
});
