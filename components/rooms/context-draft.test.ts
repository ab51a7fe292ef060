import { describe, expect, it } from "vitest";
import { objectivesClash, rebaseContext } from "./context-draft";

const base = { objective: "Ship", files: ["a.ts", "b.ts"], decisions: ["REST", "JSON"] };

describe("a draft of a context that has moved on", () => {
  it("keeps what either side added and drops what either side removed", () => {
    const mine = { ...base, files: ["a.ts", "mine.ts"], decisions: ["REST", "JSON", "v2"] };
    const theirs = { ...base, files: ["b.ts", "theirs.ts"], decisions: ["REST", "JSON", "v2", "OAuth"] };
    expect(rebaseContext(base, mine, theirs)).toEqual({
      objective: "Ship",
      files: ["mine.ts", "theirs.ts"],
      decisions: ["REST", "JSON", "v2", "OAuth"],
    });
  });

  it("takes the other side's objective unless the draft rewrote it too", () => {
    const theirs = { ...base, objective: "Ship by Friday" };
    const mine = { ...base, objective: "Ship safely" };
    expect(rebaseContext(base, base, theirs).objective).toBe("Ship by Friday");
    expect(objectivesClash(base, base, theirs)).toBe(false);
    expect(rebaseContext(base, mine, theirs).objective).toBe("Ship safely");
    expect(objectivesClash(base, mine, theirs)).toBe(true);
  });
});
