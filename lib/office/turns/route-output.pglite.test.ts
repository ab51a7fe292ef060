import { describe, expect, it } from "vitest";
import { routeOutput, type Situation } from "./route-output";

const toCodex = { to: ["codex"], task: "test it" };
const toLead = { to: ["lead"], task: "on it" };
const delegations = [{ to: "codex", task: "test it" }];
const serving: Situation = {
  output: " The output\n",
  directives: [],
  requester: "lead",
  owesAnswer: true,
  awaitsOutcomes: false,
  refusal: undefined,
  corrected: false,
};

describe("routing an output", () => {
  it.each([
    ["plain text answers the request", {}, { response: "The output" }],
    ["nothing at all still answers it", { output: "\n" }, { response: "(no output)" }],
    ["with no open request it is only logged", { owesAnswer: false }, {}],
    ["with a delegation unheard it is only logged", { awaitsOutcomes: true }, {}],
    ["a directive delegates, and the answer waits", { directives: [toCodex] }, { delegations }],
    [
      "a directive delegates with no request too",
      { directives: [toCodex], owesAnswer: false, requester: undefined },
      { delegations },
    ],
    ["a line to the requester is part of the answer", { directives: [toLead] }, { response: "The output" }],
    [
      "beside a delegation, that line is a notification",
      { directives: [toLead, toCodex] },
      { delegations, notification: "on it" },
    ],
    [
      "while outcomes are awaited, that line is a notification",
      { directives: [toLead], awaitsOutcomes: true },
      { notification: "on it" },
    ],
    [
      "one line to both tells the requester and asks the other",
      { directives: [{ to: ["lead", "codex"], task: "test it" }] },
      { delegations, notification: "test it" },
    ],
    [
      "a refusal sends nothing but the reason",
      { directives: [toLead, toCodex], refusal: "Why" },
      { correction: "Why" },
    ],
    [
      "a second refusal answers, whatever is unheard",
      { directives: [toCodex], refusal: "Why", corrected: true, awaitsOutcomes: true },
      { response: "The output" },
    ],
    ["a second refusal with no request sends nothing", { refusal: "Why", corrected: true, owesAnswer: false }, {}],
    ["a mended output is routed as any other", { directives: [toCodex], corrected: true }, { delegations }],
  ])("%s", (_, situation, routing) => {
    expect(routeOutput({ ...serving, ...situation })).toEqual({ delegations: [], ...routing });
  });
});
