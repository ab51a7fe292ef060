import { z } from "zod";
import { PRIORITIES } from "./choices";

export const Priority = z.enum(PRIORITIES);
export type Priority = z.infer<typeof Priority>;

export const PriorityInput = z
  .union([Priority, z.int().min(0).max(9)], { error: "must be low, normal, high, urgent or a level from 0 to 9" })
  .describe("A name, or a level from 0 to 9.");
export type PriorityInput = z.infer<typeof PriorityInput>;
