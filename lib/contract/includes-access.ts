import type { Access } from "./agents";
import { ACCESS_LEVELS } from "./choices";

/** Each level includes those before it. An agent has none. */
export function includesAccess(held: Access | null | undefined, needed: Access): boolean {
  return held ? ACCESS_LEVELS.indexOf(held) >= ACCESS_LEVELS.indexOf(needed) : false;
}
