import { expect, test } from "vitest";
import { CreateJob, parseInput, rankByLikeness, SendMessage } from ".";

test("null in a required field is reported as its absence", () => {
  expect(() => parseInput(CreateJob, { title: null })).toThrow('"title" is required.');
});

test("a name typed in full-width letters is close to its plain spelling", () => {
  expect(rankByLikeness("ｒｅｖｉｅｗｅｒ", ["lead", "reviewer"])[0]).toEqual({ name: "reviewer", close: true });
  expect(() => parseInput(CreateJob, { ｔｉｔｌｅ: "x" })).toThrow('Did you mean "title"?');
});

test("a 64-bit id is refused rather than rounded, and other numbers are kept", () => {
  const send = (data: string) => parseInput(SendMessage, JSON.parse(`{"content": "x", "data": ${data}}`)).data;
  for (const data of ['{"id": 12345678901234567890}', "[-9007199254740993]", "1e999"])
    expect(() => send(data)).toThrow("Send it as a string.");
  expect(send("[9007199254740991, 6.02e23, 0.1]")).toEqual([9_007_199_254_740_991, 6.02e23, 0.1]);
});
