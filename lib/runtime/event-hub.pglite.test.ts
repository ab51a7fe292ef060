import { expect, test } from "vitest";
import { EventHub } from "./event-hub";
import { createLog } from "./log";

test("a commit reaches those who asked for one of its subjects, once, and those who asked for none", () => {
  const hub = new EventHub(undefined as never, createLog("silent"));
  const told: string[] = [];
  const subscribe = (name: string, about?: string[]) =>
    hub.subscribe("office", 0, { about, onEvents: () => told.push(name), onClose() {} });
  let seq = 0;
  function commit(event: object) {
    const blank = { seq: ++seq, type: "agent_message", readers: null, channels: [], data: {} };
    hub.offer("office", [{ ...blank, ...event } as never]);
    return told.splice(0).sort();
  }
  subscribe("stream");
  const leave = subscribe("ada", ["ada", "agent:ada", "office_updated"]);
  subscribe("bob", ["bob", "request", "office_updated"]);

  expect(commit({})).toEqual(["stream"]);
  expect(commit({ readers: ["ada"], channels: ["agent:ada"] })).toEqual(["ada", "stream"]);
  expect(commit({ channels: ["agent:ada"] })).toEqual(["ada", "stream"]);
  expect(commit({ data: { id: "bob" } })).toEqual(["bob", "stream"]);
  expect(commit({ data: { message_id: "request" } })).toEqual(["bob", "stream"]);
  leave();
  expect(commit({ type: "office_updated" })).toEqual(["bob", "stream"]);
});
