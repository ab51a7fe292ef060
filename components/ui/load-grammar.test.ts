import highlighter from "highlight.js/lib/core";
import { common } from "lowlight";
import { expect, test } from "vitest";
import { loadGrammar } from "./load-grammar";

test("every name of a common language loads the grammar that highlight.js means by it", async () => {
  const all = highlighter.newInstance();
  for (const [name, grammar] of Object.entries(common)) all.registerLanguage(name, grammar);

  for (const [name, grammar] of Object.entries(common)) {
    const language = all.getLanguage(name);
    for (const alias of [name, language?.aliases ?? []].flat().filter((it) => all.getLanguage(it) === language)) {
      expect(String(await loadGrammar(alias)), alias).toBe(String(grammar));
    }
  }
  expect(await loadGrammar("no-such-language")).toBeUndefined();
});
