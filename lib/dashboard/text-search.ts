// What a page filters by itself must match as the server's search does. `message-log.test.ts` compares the two.
import { spellingsOf } from "@/lib/contract";

/** Lower case has two sigmas. */
function inOneCase(text: string): string {
  return text.toLowerCase().replaceAll("ς", "σ");
}

export function hasPhrase(text: string, phrase: string): boolean {
  const within = inOneCase(text);
  return spellingsOf(phrase).some((spelling) => within.includes(inOneCase(spelling)));
}

/** Whether it has every word that was typed, in any order. */
export function hasWords(text: string, typed: string): boolean {
  return typed.split(/\s+/).every((word) => hasPhrase(text, word));
}
