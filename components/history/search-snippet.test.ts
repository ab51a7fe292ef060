import { expect, it } from "vitest";
import { snippetOf } from "./search-snippet";

it("finds the words in any letter case, however far in, and cuts no emoji in half", () => {
  expect(snippetOf(`${"😀".repeat(9000)} The CRASH 로그`, "crash")).toEqual({
    before: `…${"😀".repeat(35)} The `,
    match: "CRASH",
    after: " 로그",
  });
});

it("starts at a whole word", () => {
  expect(snippetOf(`Homework ${"is ".repeat(12)}due`, "due").before).toBe(`…${"is ".repeat(12)}`);
});

it("takes what was typed as text, not as a pattern", () => {
  expect(snippetOf("axb then a.b(*) [x] \\d", "a.b(*) [x] \\d").before).toBe("axb then ");
});

it("marks the longest word when the words are apart", () => {
  expect(snippetOf("the deploy has failed", "the failed absent-word").match).toBe("failed");
});

it("marks a word that is stored decomposed", () => {
  expect(snippetOf("새 한글 문서".normalize("NFD"), "한글").match).toBe("한글".normalize("NFD"));
});

it("falls back on the opening when only the subject matched", () => {
  expect(snippetOf("**Tests** pass", "deploy")).toEqual({ before: "Tests pass", match: "", after: "" });
});

it("leaves Markdown's marks out around a match", () => {
  const { before, after } = snippetOf("**Two** ideas:\n> a passkey\n> or `a > b`", "passkey");
  expect([before, after]).toEqual(["Two ideas:\na ", "\nor a > b"]);
});
