import { z } from "zod";

export const Priority = z.enum(["low", "normal", "high", "urgent"]);
export type Priority = z.infer<typeof Priority>;

export const PriorityInput = z
  .union([Priority, z.int().min(0).max(9)], { error: "must be low, normal, high, urgent or a level from 0 to 9" })
  .describe("A name, or a level from 0 to 9.");
export type PriorityInput = z.infer<typeof PriorityInput>;

/** The level that each name stands for. */
export const LEVEL: Record<Priority, number> = { low: 2, normal: 5, high: 7, urgent: 9 };

/** The levels that go by each name. */
export const LEVEL_RANGE: Record<Priority, readonly [number, number]> = {
  low: [0, 3],
  normal: [4, 6],
  high: [7, 8],
  urgent: [9, 9],
};

export function levelOf(priority: PriorityInput | undefined, otherwise: number = LEVEL.normal): number {
  if (priority === undefined) return otherwise;
  return typeof priority === "number" ? priority : LEVEL[priority];
}

export function priorityOf(level: number): Priority {
  return Priority.options.find((name) => level <= LEVEL_RANGE[name][1]) ?? "urgent";
}
