import type { Approval } from "./attention";
import { HIDDEN_SECRET } from "./secrets";

/** Two requests that differ only in what is hidden look the same, so a decision on one must not cover the other. */
export function canBeRemembered({ title, detail }: Pick<Approval, "title" | "detail">): boolean {
  return ![title, detail].some((text) => text?.includes(HIDDEN_SECRET));
}
