import { memo, type ReactNode } from "react";
import type { FloorPlan } from "./floor-plan";
import { Furniture } from "./furniture";
import { keyOf, sizeOf, WALL_HEIGHT } from "./grid";
import { Rug } from "./rug";

const WINDOW_PITCH = 176;
/** The room runs on this far beyond the plan, so that it fills any pane however far one zooms out. */
const BEYOND = 20_000;
const WINDOWS_BEYOND = 6;

/** All that stands still: boards, wall, windows, rugs and furniture. */
export const Scenery = memo(function Scenery({ plan }: { plan: FloorPlan }): ReactNode {
  const { width, height } = sizeOf(plan.grid);
  const windows = Math.floor(width / WINDOW_PITCH);
  const across = { x: -BEYOND, width: width + 2 * BEYOND };
  const bays = Array.from({ length: windows + 2 * WINDOWS_BEYOND }, (_, index) => index);
  return (
    <svg
      aria-hidden="true"
      width={width}
      height={height}
      className="pointer-events-none absolute inset-0 overflow-visible"
    >
      <pattern id="boards" width="168" height="48" patternUnits="userSpaceOnUse">
        <rect width="168" height="48" className="fill-boards" />
        <path d="M0 .5h168M0 24.5h168M30.5 0v24M114.5 24v24" className="stroke-seam" />
      </pattern>
      <rect {...across} height={BEYOND} fill="url(#boards)" />
      <rect {...across} y={WALL_HEIGHT} height="5" className="fill-shade" opacity="0.6" />
      <rect {...across} y={-BEYOND} height={BEYOND + WALL_HEIGHT} className="fill-wall" />
      <rect {...across} y={WALL_HEIGHT - 6} height="6" className="fill-trim" />
      {bays.map((bay) => (
        <g key={bay} transform={`translate(${((bay - WINDOWS_BEYOND + 0.5) * width) / windows - 52} 11)`}>
          {bay % 4 === 0 ? <Whiteboard /> : <Window shift={(bay * 23) % 50} />}
        </g>
      ))}
      {plan.pods.map((pod) => (
        <Rug key={keyOf(pod.cells[0])} pod={pod} />
      ))}
      {plan.spare.map((cell) => (
        <Furniture key={keyOf(cell)} cell={cell} />
      ))}
    </svg>
  );
});

function Window({ shift }: { shift: number }): ReactNode {
  return (
    <>
      <rect width="104" height="36" rx="4" className="fill-sky" />
      <g transform={`translate(${shift} ${shift % 7})`}>
        <path d="M14 22a5 5 0 0 1 1-10 7 7 0 0 1 13-1 5.5 5.5 0 0 1 3 11z" className="fill-cloud" />
        <path d="M12 10h.1M27 19h.1M42 8h.1" strokeWidth="2" strokeLinecap="round" className="stroke-star" />
      </g>
      <path
        d="M52 0v36M4 0h96q4 0 4 4v32H0V4q0-4 4-4zM-4 37h112"
        fill="none"
        strokeWidth="3"
        strokeLinecap="round"
        className="stroke-trim"
      />
    </>
  );
}

function Whiteboard(): ReactNode {
  return (
    <>
      <rect x="8" width="88" height="37" rx="3" strokeWidth="2" className="fill-raised stroke-trim" />
      <path
        d="M17 27l9-9 8 5 12-13"
        fill="none"
        strokeWidth="2"
        strokeLinecap="round"
        strokeLinejoin="round"
        className="stroke-fabric-deep"
      />
      <path d="M58 8h11v10H58z" className="fill-wood" />
      <path d="M74 10h11v10H74z" className="fill-leaf" />
      <path d="M62 21h11v10H62z" className="fill-clay" />
    </>
  );
}
