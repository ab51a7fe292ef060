import { expect, test } from "vitest";
import { excerpt } from "./format";

test.each([
  ["Fix the **login** bug\n```ts\nconst ttl = 0;\n```", "Fix the login bug · const ttl = 0;"],
  ["Fix it ```ts const ttl = 0; ```", "Fix it const ttl = 0;"],
  ["# Ready\n\nSee [the notes](https://example.com).\n\nThanks", "Ready · See the notes. Thanks"],
])("an excerpt of %j is one plain line", (markdown, line) => {
  expect(excerpt(markdown)).toBe(line);
});
