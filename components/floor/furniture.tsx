import type { ReactNode } from "react";
import { boxOf, type Cell } from "./grid";

interface Piece {
  width: number;
  /** Drawn standing on y = 0, from x = 0. */
  art: ReactNode;
}

const PLANT: Piece = {
  width: 52,
  art: (
    <>
      <ellipse cx="26" cy="0" rx="17" ry="4" className="fill-shade" />
      <path
        d="M26-22C10-26 2-40 3-52c13 3 22 14 23 30zM26-22c16-4 24-18 23-30-13 3-22 14-23 30z"
        className="fill-leaf-deep"
      />
      <path
        d="M26-20C14-36 16-58 26-72c10 14 12 36 0 52zM26-20C16-20 6-25 1-34c11-2 21 4 25 14zM26-20c10 0 20-5 25-14-11-2-21 4-25 14z"
        className="fill-leaf"
      />
      <path d="M12-23h28L37-3q-.5 3-4 3H19q-3.5 0-4-3z" className="fill-clay" />
      <path d="M12-23h28l-.8 5H12.8z" className="fill-shade" />
    </>
  ),
};

const SOFA: Piece = {
  width: 132,
  art: (
    <>
      <rect x="2" y="-6" width="128" height="10" rx="5" className="fill-shade" />
      <path d="M14-8h6v8h-6zM112-8h6v8h-6z" className="fill-wood-edge" />
      <rect x="8" y="-62" width="116" height="50" rx="13" className="fill-fabric-deep" />
      <rect x="22" y="-53" width="22" height="22" rx="5" transform="rotate(-10 33 -42)" className="fill-wood" />
      <path d="M20-32h41q4 0 4 4v16H16v-16q0-4 4-4zM71-32h41q4 0 4 4v16H67v-16q0-4 4-4z" className="fill-fabric" />
      <path d="M0-36a8 8 0 0 1 16 0v21h100v-21a8 8 0 0 1 16 0v23q0 7-7 7H7q-7 0-7-7z" className="fill-fabric-deep" />
    </>
  ),
};

const BOOKCASE: Piece = {
  width: 72,
  art: (
    <>
      <rect x="-2" y="-4" width="76" height="8" rx="4" className="fill-shade" />
      <rect y="-78" width="72" height="78" rx="4" className="fill-wood" />
      <path d="M5-73h62v31H5zM5-37h62v31H5z" className="fill-wood-edge" />
      <path d="M8-66h7v24H8zM44-30h7v24h-7zM31-65l6-2 8 23-6 2z" className="fill-fabric" />
      <path d="M16-62h6v20h-6zM52-27h5v21h-5zM10-12h24v6H10z" className="fill-wall" />
      <path d="M23-68h6v26h-6zM12-18h20v5H12z" className="fill-clay" />
      <path d="M58-32h6v26h-6zM57-58a7 7 0 0 1 4 13v3h-8v-3a7 7 0 0 1 4-13z" className="fill-leaf" />
    </>
  ),
};

const COFFEE_BAR: Piece = {
  width: 96,
  art: (
    <>
      <rect x="0" y="-4" width="96" height="8" rx="4" className="fill-shade" />
      <rect x="3" y="-38" width="90" height="38" rx="3" className="fill-wall" />
      <path d="M48-34V0M42-25v8M54-25v8" strokeWidth="2" strokeLinecap="round" className="stroke-trim" />
      <rect y="-42" width="96" height="8" rx="3" className="fill-wood" />
      <path d="M16-76h24q4 0 4 4v9H22v17h22v4H12v-30q0-4 4-4z" className="fill-chair" />
      <path d="M28-56h10v7q0 3-3 3h-4q-3 0-3-3z" className="fill-metal" />
      <path d="M58-52h10v8q0 2-2 2h-6q-2 0-2-2z" className="fill-clay" />
      <path d="M73-52h10v8q0 2-2 2h-6q-2 0-2-2z" className="fill-fabric" />
    </>
  ),
};

const CORNERS = [[BOOKCASE, PLANT], [SOFA], [COFFEE_BAR, PLANT], [], [PLANT]];
const SPACING = 14;

/** What stands in a spare cell. It depends on the cell alone, so furniture stays put as others come and go. */
export function Furniture({ cell }: { cell: Cell }): ReactNode {
  const { x, y, width, height } = boxOf(cell);
  const pieces = CORNERS[(cell.column + 4 * cell.row + 1) % CORNERS.length] ?? [];
  const span = (some: Piece[]): number => some.reduce((sum, piece) => sum + piece.width + SPACING, 0);
  const left = x + (width - span(pieces) + SPACING) / 2;
  return pieces.map((piece, index) => (
    <g key={piece.width} transform={`translate(${left + span(pieces.slice(0, index))} ${y + height / 2 + 40})`}>
      {piece.art}
    </g>
  ));
}
