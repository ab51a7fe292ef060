import { CrewfloorError } from "./errors";
import { LIMITS } from "./limits";

/** Replaces what Postgres cannot store, NUL and lone surrogates, with U+FFFD. */
export function cleanText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** Parsing has already rounded a 64-bit id. From 1e21 a number is written with an exponent, and so is a quantity. */
function isRounded(value: number): boolean {
  const size = Math.abs(value);
  return !Number.isFinite(value) || (size > Number.MAX_SAFE_INTEGER && size < 1e21);
}

/** Cleans every string and key of a JSON value, and refuses one that is nested too deeply. */
export function cleanJson(value: unknown, depth = 0): unknown {
  if (typeof value === "string") return cleanText(value);
  if (typeof value === "number" && isRounded(value)) {
    throw new CrewfloorError(
      "invalid_request",
      `A number near ${value} is too large to keep exactly. Send it as a string.`,
    );
  }
  if (typeof value !== "object" || value === null) return value;
  if (depth > LIMITS.nesting) {
    throw new CrewfloorError("invalid_request", `The JSON is nested over ${LIMITS.nesting} levels deep. Flatten it.`);
  }
  if (Array.isArray(value)) return value.map((item) => cleanJson(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [cleanText(key), cleanJson(item, depth + 1)]));
}

/** Shortens text to at most `characters` UTF-16 units, ending in an ellipsis and never in half an emoji. */
export function clip(text: string, characters: number): string {
  if (text.length <= characters) return text;
  return `${text.slice(0, Math.max(0, characters - 1)).replace(/[\uD800-\uDBFF]$/, "")}…`;
}
