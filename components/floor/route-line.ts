import { CELL, type Cell, cornerOf, type Point } from "./grid";

/** Where a line meets a desk or a table: the height of its top in the cell, and how far it reaches from the middle. */
const DOCK = { y: 112, reach: 64 } as const;
/** Lines keep to one side of an aisle by their direction, so a question and its answer stay apart. */
const LANE = 2.5;

/** The corners of a way from one cell to another that keeps to the aisles, where there is no label. */
export function routeLine(from: Cell, to: Cell): Point[] {
  const [a, b] = [cornerOf(from), cornerOf(to)];
  const lane = (to.row - from.row || to.column - from.column) > 0 ? LANE : -LANE;
  const leaves = to.column < from.column ? -1 : 1;
  const enters = to.column === from.column ? leaves : -leaves;
  const beside = (corner: Point, side: number, distance: number): Point => ({
    x: corner.x + CELL.width / 2 + side * distance,
    y: corner.y + DOCK.y + 2 * lane,
  });
  const [start, end] = [beside(a, leaves, DOCK.reach), beside(b, enters, DOCK.reach)];
  const [out, back] = [beside(a, leaves, CELL.width / 2).x + lane, beside(b, enters, CELL.width / 2).x + lane];
  if (out === back && start.y === end.y) return [start, end];
  const aisle = b.y + (to.row < from.row ? CELL.height : 0) + lane / 2;
  const across = out === back ? [] : [out, back].map((x) => ({ x, y: aisle }));
  return [start, { x: out, y: start.y }, ...across, { x: back, y: end.y }, end];
}
