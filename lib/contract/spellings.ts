/** Text is kept as it came, and macOS writes Korean and accents decomposed, so both spellings are looked for. */
export function spellingsOf(text: string): string[] {
  return [...new Set([text, text.normalize("NFC"), text.normalize("NFD")])];
}
