/** An empty field is one that was left out. */
export function textOrAbsent(text: string | undefined): string | undefined {
  return text?.trim() ? text : undefined;
}

export function numberOrAbsent(text: string | undefined): number | undefined {
  return text?.trim() ? Number(text) : undefined;
}

/** Entries that were typed a line each, or with `separator` between them. */
export function listOf(text: string, separator: string | RegExp = "\n"): string[] {
  return text
    .split(separator)
    .map((entry) => entry.trim())
    .filter(Boolean);
}
