import { expect, it } from "vitest";
import type { EventType } from "@/lib/contract";
import { describeEvent } from "./describe-event";

const told = (type: EventType, data: object) =>
  Object.values(describeEvent({ type, data }, (id) => (id === "2" ? "bob" : undefined)));

it("names an event by its text, and otherwise by whom it concerns", () => {
  expect(told("collaboration_ended", { title: "**Plan**" })).toEqual(["Room ended", "Plan"]);
  expect(told("agent_message", { to_handle: "ann", content: "Hi" })).toEqual(["Message", "To ann: Hi"]);
  expect(told("delivery_acked", { agent_id: "2", attempt: 3 })).toEqual(["Delivery handled", "bob · attempt 3"]);
  expect(told("turn_started", { agent_id: "removed", attempt: 1 })).toEqual(["Turn started", ""]);
});
