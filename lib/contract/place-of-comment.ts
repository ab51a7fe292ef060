import type { LineComment } from "./landing";

/** The words that introduce a comment to an agent. */
export function placeOfComment({ path, line, side }: LineComment): string {
  return `On ${JSON.stringify(path)}, ${side === "old" ? "removed " : ""}line ${line}:`;
}
