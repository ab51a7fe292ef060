/** Edits from one word to another, where swapping two neighbours is one edit. */
function editDistance(from: string, to: string): number {
  const [a, b] = [[...from], [...to]];
  let [twoBack, oneBack]: [number[], number[]] = [[], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        (oneBack[j] ?? Infinity) + 1,
        (row[j - 1] ?? Infinity) + 1,
        (oneBack[j - 1] ?? Infinity) + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? (twoBack[j - 2] ?? Infinity) + 1 : Infinity,
      );
    }
    [twoBack, oneBack] = [oneBack, row];
  }
  return oneBack[b.length] ?? 0;
}

/** The candidates in order of likeness to a mistyped word, each with whether it is close enough to be what was meant. */
export function rankByLikeness(word: string, candidates: readonly string[]): { name: string; close: boolean }[] {
  // NFKC, because an input method left in full-width mode types ｑａ for qa.
  const typed = word.slice(0, 80).normalize("NFKC").toLowerCase();
  return candidates
    .map((name) => {
      const known = name.normalize("NFKC").toLowerCase();
      const distance = editDistance(typed, known);
      const contained = Math.min(typed.length, known.length) > 1 && (known.includes(typed) || typed.includes(known));
      return { name, distance, close: contained || distance <= Math.max(1, Math.floor(typed.length / 3)) };
    })
    .sort((a, b) => Number(b.close) - Number(a.close) || a.distance - b.distance)
    .map(({ name, close }) => ({ name, close }));
}
