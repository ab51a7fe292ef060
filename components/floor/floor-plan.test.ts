import fc from "fast-check";
import { expect, test } from "vitest";
import { type Box, groupMembers, type Occupant, planFloor, planMeetings, SEAT, TABLE } from "./floor-plan";

const rosters = fc
  .array(fc.integer({ min: 1, max: 25 }), { maxLength: 12 })
  .map((sizes) =>
    sizes.flatMap((size, pod) =>
      Array.from(
        { length: size },
        (_, seat): Occupant => ({ id: `${pod}.${seat}`, kind: "agent", sandbox: `s${pod}`, is_sub_agent: seat > 0 }),
      ),
    ),
  );

const touch = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const holds = (a: Box, b: Box) =>
  a.x <= b.x && a.y <= b.y && a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;
const collisions = (boxes: Box[]) => boxes.flatMap((a, index) => boxes.slice(index + 1).filter((b) => touch(a, b)));

test("everyone has a seat of its own in its own pod, and pods, tables and furniture keep apart on the floor", () => {
  fc.assert(
    fc.property(rosters, fc.nat(12), (members, rooms) => {
      const plan = planFloor(members);
      const wing = planMeetings(plan, rooms);
      const seats = members.map(({ id }) => ({ ...SEAT, ...plan.seats.get(id) }) as Box);
      const areas = [...plan.pods, ...wing.spare, ...wing.tables.map((place) => ({ ...TABLE, ...place }))];

      expect(wing.tables).toHaveLength(Math.max(1, rooms));
      expect(collisions(seats)).toEqual([]);
      expect(collisions(areas)).toEqual([]);
      expect(seats.map((seat) => plan.pods.find((pod) => holds(pod, seat))?.label)).toEqual(
        members.map(({ sandbox }) => sandbox),
      );
      expect(areas.filter((area) => !holds({ x: 0, y: 0, width: plan.width, height: wing.height }, area))).toEqual([]);
    }),
    { seed: 7, numRuns: 100 },
  );
});

test("people come first, a primary leads its pod, and a sandbox may share a name with a built-in group", () => {
  const member = (id: string, rest: Partial<Occupant> = {}): Occupant => ({
    id,
    kind: "agent",
    sandbox: null,
    is_sub_agent: false,
    ...rest,
  });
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
