import type { Agent } from "@/lib/contract";
import { type Cell, extentOf, type Grid, inReadingOrder, keyOf, neighboursOf, patchesOf, vacantCells } from "./grid";

export type Occupant = Pick<Agent, "id" | "kind" | "sandbox" | "is_sub_agent">;

export interface Group<Member extends Occupant> {
  key: string;
  label: string;
  members: Member[];
}

export interface Seat extends Cell {
  /** The key of the group that it was given in. */
  group: string;
}

/** Each member's seat, by id. */
export type Seating = Record<string, Seat>;

const SMALLEST: Grid = { columns: 4, rows: 2 };
/** So many cells at least stay free for meeting tables. */
const RESERVED = 3;

/** People, then each sandbox with its primary first, then the agents in none. */
export function groupMembers<Member extends Occupant>(members: Member[]): Group<Member>[] {
  const groups = new Map<string, Group<Member>>();
  for (const member of members) {
    if (member.kind === "system") continue;
    const loose = member.kind === "human" ? "People" : "Open desks";
    const key = member.sandbox === null ? `/${loose}` : member.sandbox;
    const group = groups.get(key) ?? { key, label: member.sandbox ?? loose, members: [] };
    group.members.push(member);
    groups.set(key, group);
  }
  for (const group of groups.values()) group.members.sort((a, b) => Number(a.is_sub_agent) - Number(b.is_sub_agent));
  const rank = ({ key }: Group<Member>): number =>
    ({ "/People": -1, "/Open desks": 1 })[key.startsWith("/") ? key : ""] ?? 0;
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

/** The smallest floor that has these seats, and room for `count` members. It grows in whichever way shows larger. */
export function gridFor(seats: Cell[], count: number = seats.length): Grid {
  const holds = ({ columns, rows }: Grid): boolean =>
    columns * rows >= count + RESERVED && seats.every(({ column, row }) => column < columns && row < rows);
  let grid = SMALLEST;
  while (!holds(grid)) {
    const wider = { ...grid, columns: grid.columns + 1 };
    const deeper = { ...grid, rows: grid.rows + 1 };
    grid = extentOf(wider) < extentOf(deeper) ? wider : deeper;
  }
  return grid;
}

/** Whoever has a seat in `before` keeps it, unless it has changed sandbox. Newcomers sit by their pod if there is room. */
export function seatMembers(members: Occupant[], before: Seating = {}): Seating {
  const groups = groupMembers(members);
  const seating: Seating = {};
  for (const group of groups) {
    for (const { id } of group.members) if (before[id]?.group === group.key) seating[id] = before[id];
  }
  const kept = Object.values(seating);
  const vacant = vacantCells(gridFor(kept, groups.flatMap((group) => group.members).length), kept);
  for (const { key, members: all } of groups) {
    const pod: Cell[] = kept.filter(({ group }) => group === key);
    const newcomers = all.filter(({ id }) => !seating[id]);
    newcomers.forEach(({ id }, index) => {
      const cell = cellBeside(pod, vacant) ?? cellWithRoom(vacant, newcomers.length - index);
      if (!cell) return;
      vacant.delete(keyOf(cell));
      pod.push(cell);
      seating[id] = { ...cell, group: key };
    });
  }
  return seating;
}

/** Along the row first, and then under the pod's own desks, which keeps it compact. */
function cellBeside(pod: Cell[], vacant: Map<string, Cell>): Cell | undefined {
  const used = new Set(pod.map(({ column }) => column));
  const widens = ({ column }: Cell): number => Number(!used.has(column));
  return pod
    .flatMap(neighboursOf)
    .filter((cell) => vacant.has(keyOf(cell)))
    .sort((a, b) => a.row - b.row || widens(a) - widens(b) || inReadingOrder(a, b))[0];
}

function cellWithRoom(vacant: Map<string, Cell>, count: number): Cell | undefined {
  const patches = patchesOf([...vacant.values()]);
  return (patches.find((patch) => patch.length >= count) ?? patches[0])?.[0];
}
