// What a page filters by itself must match as the server's search does. `message-log.test.ts` compares the two.

/** Text is kept as it came, and macOS writes Korean and accents decomposed, so both spellings are looked for. */
export function spellingsOf(text: string): string[] {
  return [...new Set([text, text.normalize("NFC"), text.normalize("NFD")])];
}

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
