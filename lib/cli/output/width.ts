import { eastAsianWidth } from "get-east-asian-width";

/**
 * Counted by code point, as most terminals advance. One that joins an emoji of several parts needs less, which leaves
 * a gap. Counting less than a terminal does would let a line wrap, and what follows could pass for a row of its own.
 */
function cellsOf(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  if (code < 0x300) return 1;
  // It widens the symbol before it.
  if (character === "\ufe0f") return 1;
  return /[\p{Mn}\p{Me}\u200b-\u200d]/u.test(character) ? 0 : eastAsianWidth(code);
}

/** In a terminal's cells, of which a wide character or an emoji takes two. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += cellsOf(character);
  return width;
}

/** The longest start of the text that fits. */
function startWithin(text: string, limit: number): string {
  let [width, end] = [0, 0];
  for (const character of text) {
    width += cellsOf(character);
    if (width > limit) break;
    end += character.length;
  }
  return text.slice(0, end);
}

export function truncate(text: string, limit: number): string {
  return startWithin(text, limit) === text ? text : `${startWithin(text, limit - 1)}…`;
}

/** Breaks one line after its spaces, or anywhere in a word that is too long, and loses no character. */
export function wrap(line: string, limit: number, firstLimit: number = limit): string[] {
  const parts: string[] = [];
  let rest = line;
  do {
    const start = startWithin(rest, parts.length === 0 ? firstLimit : Math.max(2, limit));
    const end = start === rest ? rest.length : start.lastIndexOf(" ") + 1 || start.length;
    parts.push(rest.slice(0, end));
    rest = rest.slice(end);
  } while (rest);
  return parts;
}
