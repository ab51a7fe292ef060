import { expect, it } from "vitest";
import type { HandoffStatus } from "@/lib/contract";
import { ownerTrail } from "./owner-trail";

const passed = (minute: number, from_handle: string, to_handle: string, status: HandoffStatus) => ({
  from_handle,
  to_handle,
  status,
  created_at: `2030-01-01T00:0${minute}:00Z`,
});

it("follows the handoffs that went through, in order, returns and reassignments included", () => {
  const handoffs = [
    passed(4, "qa", "be", "accepted"),
    passed(3, "qa", "ops", "rejected"),
    passed(1, "be", "qa", "completed"),
    passed(5, "fe", "po", "pending"),
  ];
  expect(ownerTrail({ agent_handle: "fe" }, handoffs)).toEqual(["be", "qa", "be", "fe"]);
});

it("is empty for a job that nobody has had", () => {
  expect(ownerTrail({ agent_handle: null }, [])).toEqual([]);
});
