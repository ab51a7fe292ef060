const MARKS = /\p{M}/gu;
const SPACE = 0x20;
/** A long gram is what tells one word from another that is made of the same syllables. */
const LONGEST = 6;

/**
 * Text without letter case or accents. Whatever a database takes for the same text, in any locale, folds alike, and a
 * part of a text folds to a part of it. Marks go before normalising too, which takes quadratic time over a run of them.
 */
export function fold(text: string): string {
  return text.toLowerCase().toUpperCase().replace(MARKS, "").normalize("NFD").replace(MARKS, "");
}

/** Two units say enough in Chinese, Japanese and emoji, and in the scripts of South Asia, whose vowels are marks. */
function shortestFrom(unit: number): number {
  return unit >= 0x2e80 || (unit >= 0x900 && unit < 0x1100) ? 2 : 3;
}

/**
 * Gives the 32-bit hash of each gram of a folded text, the shortest first at each place. A gram depends on nothing
 * around it, so a text has every gram of any word that it contains. Stored segments depend on these hashes.
 */
export function eachGram(folded: string, visit: (hash: number, start: number) => void): void {
  for (let start = 0; start < folded.length; start++) {
    const shortest = shortestFrom(folded.charCodeAt(start));
    const longest = Math.min(shortest === 2 ? 3 : LONGEST, folded.length - start);
    let hash = 0x811c9dc5;
    let hasDigit = false;
    for (let length = 1; length <= longest; length++) {
      const unit = folded.charCodeAt(start + length - 1);
      if (unit <= SPACE) break;
      hash = Math.imul(hash ^ unit, 0x9e3779b1);
      hash ^= hash >>> 15;
      hasDigit ||= unit >= 0x30 && unit <= 0x39;
      // Nearly every long gram of an id or a hash would be a new one.
      if (length === shortest || length === shortest + 1 || (length === LONGEST && !hasDigit)) visit(hash >>> 0, start);
    }
  }
}

/** Up to `limit` of a word's longest grams, from all along it. A word of one or two letters has none. */
export function gramsOfWord(word: string, limit: number): number[] {
  const longest = new Map<number, number>();
  eachGram(fold(word), (hash, start) => longest.set(start, hash));
  const grams = [...new Set(longest.values())];
  const step = Math.ceil(grams.length / limit);
  return grams.filter((_, at) => at % step === 0);
}
