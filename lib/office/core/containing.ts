import { type Column, ilike, or, type SQL, sql } from "drizzle-orm";
import { spellingsOf } from "@/lib/contract";

const ASCII = /^\p{ASCII}$/u;

/** A letter in each of its cases. Lower case has two sigmas. */
function casesOf(letter: string): string[] {
  const upper = letter.toUpperCase();
  const cases = [letter, letter.toLowerCase(), upper, upper.toLowerCase(), upper === "Σ" ? "ς" : letter];
  return [...new Set(cases)].filter((each) => [...each].length === 1);
}

/** `ilike` knows only the cases of ASCII in a database whose locale is C, so other letters have theirs spelled out. */
function inAnyCase(text: string): string | undefined {
  const letters = [...text];
  if (letters.every((letter) => ASCII.test(letter) || casesOf(letter).length === 1)) return undefined;
  return letters
    .map(
      (letter) =>
        `[${casesOf(letter)
          .join("")
          .replace(/[\\^[\]]/, "\\$&")}]`,
    )
    .join("");
}

/**
 * Whether one of the columns holds this text, in any letter case. Text is stored as it came, and macOS writes Korean and
 * accents decomposed, so both spellings are looked for.
 */
export function containing(text: string, ...columns: (Column | SQL)[]): SQL | undefined {
  return or(
    ...spellingsOf(text).flatMap((spelling) => {
      const [pattern, expression] = [`%${spelling.replace(/[\\%_]/g, "\\$&")}%`, inAnyCase(spelling)];
      return columns.flatMap((column) => [
        ilike(column, pattern),
        expression === undefined ? undefined : sql`${column} ~ ${expression}`,
      ]);
    }),
  );
}
