export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A square of floor, which holds one desk, one table or one piece of furniture. */
export interface Cell {
  column: number;
  row: number;
}

export interface Grid {
  columns: number;
  rows: number;
}

export const CELL: Size = { width: 196, height: 208 };
/** What a cell holds keeps clear of the aisles along its edges, so nothing can reach a neighbour or cross a line. */
const INSET = { side: 7, top: 11, bottom: 4 } as const;
export const WALL_HEIGHT = 64;
const MARGIN = { side: 14, top: 4, bottom: 4 } as const;
/** The floor's pane in a laptop's window. The real window is ignored, so that resizing it moves no seat. */
const USUAL_ASPECT = 1.3;

export function cornerOf({ column, row }: Cell): Point {
  return { x: MARGIN.side + column * CELL.width, y: WALL_HEIGHT + MARGIN.top + row * CELL.height };
}

/** The cells from `first` to `last`, less the aisles around them. */
export function boxOf(first: Cell, last: Cell = first): Point & Size {
  const [from, to] = [cornerOf(first), cornerOf(last)];
  return {
    x: from.x + INSET.side,
    y: from.y + INSET.top,
    width: to.x - from.x + CELL.width - 2 * INSET.side,
    height: to.y - from.y + CELL.height - INSET.top - INSET.bottom,
  };
}

export function sizeOf({ columns, rows }: Grid): Size {
  const { x, y } = cornerOf({ column: columns, row: rows });
  return { width: x + MARGIN.side, height: y + MARGIN.bottom };
}

/** The height of the smallest usual pane that shows the grid at full size. */
export function extentOf(grid: Grid): number {
  const { width, height } = sizeOf(grid);
  return Math.max(width / USUAL_ASPECT, height);
}

export function keyOf({ column, row }: Cell): string {
  return `${column} ${row}`;
}

export function inReadingOrder(a: Cell, b: Cell): number {
  return a.row - b.row || a.column - b.column;
}

export function neighboursOf({ column, row }: Cell): Cell[] {
  return [
    { column: column + 1, row },
    { column: column - 1, row },
    { column, row: row + 1 },
    { column, row: row - 1 },
  ];
}

/** By key, in reading order. */
export function vacantCells({ columns, rows }: Grid, taken: Cell[]): Map<string, Cell> {
  const all = Array.from({ length: columns * rows }, (_, at) => ({
    column: at % columns,
    row: Math.floor(at / columns),
  }));
  const vacant = new Map(all.map((cell) => [keyOf(cell), cell]));
  for (const cell of taken) vacant.delete(keyOf(cell));
  return vacant;
}

/** Splits cells into the stretches that touch. Each begins with its first cell in reading order. */
export function patchesOf(cells: Cell[]): [Cell, ...Cell[]][] {
  const left = new Set(cells.map(keyOf));
  return cells.toSorted(inReadingOrder).flatMap((first) => {
    if (!left.delete(keyOf(first))) return [];
    const patch: [Cell, ...Cell[]] = [first];
    for (const cell of patch) patch.push(...neighboursOf(cell).filter((next) => left.delete(keyOf(next))));
    return [patch];
  });
}
