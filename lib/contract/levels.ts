import { PRIORITIES } from "./choices";
import type { Priority, PriorityInput } from "./priority";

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
  return PRIORITIES.find((name) => level <= LEVEL_RANGE[name][1]) ?? "urgent";
}
