import { expect, test } from "vitest";
import { castFaces, traitsOf } from "./avatar-traits";

const agents = (handles: string[]) => handles.map((handle) => ({ handle, kind: "agent" as const }));
const crowd = agents(Array.from({ length: 30 }, (_, index) => `agent-${index}`));

function lookalikes(cast: Map<string, number>) {
  const faces = crowd.map(({ handle }) => traitsOf(handle, cast.get(handle)));
  const apart = (a: number, b: number) => Math.min(Math.abs(a - b), 360 - Math.abs(a - b));
  return faces.filter((a, index) => faces.slice(0, index).some((b) => a.style === b.style && apart(a.hue, b.hue) < 40));
}

test("no two of 30 agents have the same headgear in a like colour", () => {
  expect(lookalikes(new Map())).not.toEqual([]);
  expect(lookalikes(castFaces(crowd))).toEqual([]);
});

test("a newcomer changes nobody's face", () => {
  expect([...castFaces(crowd)].slice(0, 20)).toEqual([...castFaces(crowd.slice(0, 20))]);
});
