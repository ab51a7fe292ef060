/** Gemini expands `$NAME` anywhere in its settings, so a quotation ends after each `$`. */
export function shellLine({ command, args }: { command: string; args: string[] }): string {
  const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`).replaceAll("$", () => "$''")}'`;
  return [command, ...args].map((word) => (/^[\w./-]+$/.test(word) ? word : quote(word))).join(" ");
}
