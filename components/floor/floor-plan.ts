import { type Cell, type Grid, patchesOf, vacantCells } from "./grid";
import { gridFor, groupMembers, type Occupant, type Seating } from "./seating";

/** The desks of one group that touch. A group that has outgrown its corner has more than one. */
export interface Pod {
  label: string;
  /** The group's place among the groups. */
  index: number;
  cells: [Cell, ...Cell[]];
}

export interface FloorPlan {
  grid: Grid;
  pods: Pod[];
  /** A place for each room, and at least one. Those that the grid has no room for are in rows below it. */
  tables: Cell[];
  /** For furniture. */
  spare: Cell[];
}

/** What stands where. Rooms change neither the grid nor a seat. */
export function planFloor(members: Occupant[], seating: Seating, rooms: number): FloorPlan {
  const seats = Object.values(seating);
  const grid = gridFor(seats);
  const pods = groupMembers(members).flatMap(({ key, label }, index) =>
    patchesOf(seats.filter(({ group }) => group === key)).map((cells) => ({ label, index, cells })),
  );
  // From the far corner, which is the last that a newcomer would take.
  const spare = [...vacantCells(grid, seats).values()].reverse();
  const tables = spare.splice(0, Math.max(1, rooms));
  for (let extra = 0; tables.length < rooms; extra++) {
    tables.push({ column: extra % grid.columns, row: grid.rows + Math.floor(extra / grid.columns) });
  }
  return { grid, pods, tables, spare };
}
