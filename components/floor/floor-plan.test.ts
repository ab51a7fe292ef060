import fc from "fast-check";
import { expect, test } from "vitest";
import { planFloor } from "./floor-plan";
import { keyOf } from "./grid";
import { groupMembers, type Occupant, type Seating, seatMembers } from "./seating";

const member = (id: string, rest: Partial<Occupant> = {}): Occupant => ({
  id,
  kind: "agent",
  sandbox: null,
  is_sub_agent: false,
  ...rest,
});
const team = (sizes: number[]) =>
  sizes.flatMap((size, pod) =>
    Array.from({ length: size }, (_, seat) => member(`${pod}.${seat}`, { sandbox: `s${pod}`, is_sub_agent: seat > 0 })),
  );
const rosters = fc.array(fc.integer({ min: 1, max: 25 }), { maxLength: 12 }).map(team);

test("every member, table and piece of furniture has a cell of its own, and rooms never change the grid", () => {
  fc.assert(
    fc.property(rosters, fc.nat(40), (members, rooms) => {
      const seating = seatMembers(members);
      const { grid, pods, tables, spare } = planFloor(members, seating, rooms);
      const cells = [...Object.values(seating), ...tables, ...spare].map(keyOf);

      expect(new Set(cells).size).toBe(cells.length);
      expect(tables).toHaveLength(Math.max(1, rooms));
      expect(tables.slice(0, 3).filter(({ row }) => row >= grid.rows)).toEqual([]);
      expect(grid).toEqual(planFloor(members, seating, 0).grid);
      const rugs = new Map(pods.flatMap(({ cells, label }) => cells.map((cell) => [keyOf(cell), label])));
      expect(members.map(({ id }) => seating[id] && rugs.get(keyOf(seating[id])))).toEqual(
        members.map(({ sandbox }) => sandbox),
      );
    }),
    { seed: 7, numRuns: 100 },
  );
});

test("whoever joins, leaves or changes sandbox, nobody else changes seat", () => {
  const changes = fc.array(fc.tuple(fc.nat(60), fc.option(fc.nat(5), { freq: 4 })), { maxLength: 80, size: "max" });
  fc.assert(
    fc.property(changes, (steps) => {
      const roster = new Map<string, Occupant>();
      let before: Seating = {};
      for (const [number, pod] of steps) {
        const id = `agent-${number}`;
        if (pod === null) roster.delete(id);
        else roster.set(id, member(id, { sandbox: `s${pod}` }));
        const after = seatMembers([...roster.values()], before);

        expect({ ...after, [id]: null }).toEqual({ ...before, [id]: null });
        expect(new Set(Object.values(after).map(keyOf)).size).toBe(roster.size);
        before = after;
      }
    }),
    { seed: 7, numRuns: 30 },
  );
});

test("a pod that is hemmed in gets a second rug, until everyone is seated afresh", () => {
  const first = team([1, 3, 5]);
  const members = [...first, member("late", { sandbox: "s0" })];
  const rugs = (seating: Seating) => planFloor(members, seating, 0).pods.map(({ label }) => label);
  expect(rugs(seatMembers(members, seatMembers(first)))).toEqual(["s0", "s0", "s1", "s2"]);
  expect(rugs(seatMembers(members))).toEqual(["s0", "s1", "s2"]);
});

test("people come first, a primary leads its pod, and a sandbox may share a name with a built-in group", () => {
  const groups = groupMembers([
    member("loose"),
    member("sub", { sandbox: "People", is_sub_agent: true }),
    member("primary", { sandbox: "People" }),
    member("odd", { sandbox: "constructor" }),
    member("system", { kind: "system" }),
    member("lead", { kind: "human" }),
  ]);
  expect(groups.map(({ members }) => members.map(({ id }) => id))).toEqual([
    ["lead"],
    ["primary", "sub"],
    ["odd"],
    ["loose"],
  ]);
});
