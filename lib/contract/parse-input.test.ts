import { expect, test } from "vitest";
import { CreateJob, parseInput, rankByLikeness } from ".";

test("null in a required field is reported as its absence", () => {
  expect(() => parseInput(CreateJob, { title: null })).toThrow('"title" is required.');
});

test("a name typed in full-width letters is close to its plain spelling", () => {
  expect(rankByLikeness("ｒｅｖｉｅｗｅｒ", ["lead", "reviewer"])[0]).toEqual({ name: "reviewer", close: true });
  expect(() => parseInput(CreateJob, { ｔｉｔｌｅ: "x" })).toThrow('Did you mean "title"?');
});
