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

/** An update for the API, in which those of `names` that were emptied are named in `clear`. */
export function clearingEmptied<Changes extends { [Field in Name]?: string }, const Name extends string>(
  changes: Changes,
  ...names: Name[]
): Changes & { clear: Name[] } {
  const clear = names.filter((name) => changes[name] === "");
  return { ...changes, ...Object.fromEntries(clear.map((name) => [name, undefined])), clear };
}
