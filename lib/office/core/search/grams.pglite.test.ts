import fc from "fast-check";
import { expect, test } from "vitest";
import { eachGram, fold, gramsOfWord } from "./grams";
import { keyOf, pageCount, pagesOf, readPostings } from "./segment-pages";

test("every character folds as its other cases and spellings do", () => {
  const differing = [];
  for (let code = 1; code < 0x20000; code++) {
    const one = String.fromCodePoint(code);
    const others = [one.toLowerCase(), one.toUpperCase(), one.normalize("NFC"), one.normalize("NFD")];
    if (others.some((other) => other !== one && fold(other) !== fold(one))) differing.push(one);
  }
  expect(differing).toEqual([]);
});

test("a text has the grams of each part of it", () => {
  const letters = fc.constantFrom(..."aZ7ßẞİıΣςσᾳéя한글認😀कि/_%", "\u0301", "\u0323", "\u0345", "\u200d");
  fc.assert(
    fc.property(fc.array(letters), fc.array(letters), fc.array(letters), (before, word, after) => {
      const grams = new Set();
      eachGram(fold([...before, ...word, ...after].join("")), (hash) => grams.add(hash));
      expect(gramsOfWord(word.join(""), 99).filter((hash) => !grams.has(hash))).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a word of three letters has a gram in any script", () => {
  for (const word of ["abc", "ÉTÉ", "мир", "로그", "認証", "😀", "पानी", "น้ำ", "a_%"])
    expect(gramsOfWord(word, 9), word).not.toEqual([]);
});

test("a run of marks is gone before it can be normalised", () => {
  expect(fold(`a${"\u0301\u0323".repeat(60_000)}b`)).toBe("AB");
});

// Segments that are stored hold this format. A change needs a migration that empties `search_segments`.
test("pages keep their format, and give back numbers however far apart", async () => {
  const texts = [1, 47, 48, 2 ** 40].map((offset) => ({ offset, folded: fold(offset === 47 ? "abd" : "abc abc") }));
  const pages = [];
  for await (const page of pagesOf(texts, async () => {})) pages.push(page);
  expect(pages).toMatchInlineSnapshot(`
    [
      " )EM"P"sW~fVPX# VZVP"",
    ]
  `);
  const [hash] = gramsOfWord("abc", 1);
  expect(readPostings(pages[hash % pageCount(texts)].split(keyOf(hash))[1].split(" ")[0])).toEqual([1, 48, 2 ** 40]);
});
