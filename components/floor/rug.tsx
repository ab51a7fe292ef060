import type { CSSProperties, ReactNode } from "react";
import type { Pod } from "./floor-plan";
import { boxOf, keyOf } from "./grid";

/** Taken in turn, so that neighbouring rugs differ. */
const HUES = [75, 245, 160, 20, 200, 320, 120];

function coloursOf({ index }: Pod): { fill: string; stroke: string; ink: string } {
  const hue = HUES[index % HUES.length];
  return {
    fill: `light-dark(oklch(0.975 0.014 ${hue}), oklch(0.235 0.016 ${hue}))`,
    stroke: `light-dark(oklch(0.88 0.045 ${hue}), oklch(0.37 0.04 ${hue}))`,
    ink: `light-dark(oklch(0.36 0.07 ${hue}), oklch(0.92 0.04 ${hue}))`,
  };
}

/** A pod of any shape, as overlapping rectangles: all their edges first, then all their insides, which hide the inner edges. */
export function Rug({ pod }: { pod: Pod }): ReactNode {
  const { fill, stroke } = coloursOf(pod);
  const own = new Set(pod.cells.map(keyOf));
  const pieces = pod.cells.flatMap((cell) => {
    const [right, under] = [
      { ...cell, column: cell.column + 1 },
      { ...cell, row: cell.row + 1 },
    ];
    const ends = [cell, right, under, { ...right, row: under.row }].filter((end) => own.has(keyOf(end)));
    return (ends.length === 4 ? ends.slice(3) : ends.filter((end) => end.row === cell.row || end === under)).map(
      (end) => <rect key={`${keyOf(cell)} ${keyOf(end)}`} {...boxOf(cell, end)} rx="14" />,
    );
  });
  return (
    <>
      <g strokeWidth="3" style={{ fill, stroke }}>
        {pieces}
      </g>
      <g style={{ fill }}>{pieces}</g>
    </>
  );
}

/** The pod's name, on the top edge of its rug. It keeps out of the aisles, unless it is too far away to be read in one cell. */
export function PodSign({ pod }: { pod: Pod }): ReactNode {
  const { stroke, ink } = coloursOf(pod);
  const [first] = pod.cells;
  const own = new Set(pod.cells.map(keyOf));
  let last = first;
  while (own.has(keyOf({ ...last, column: last.column + 1 }))) last = { ...last, column: last.column + 1 };
  const { x, y, width } = boxOf(first, last);
  return (
    <span
      data-label
      title={pod.label}
      style={
        {
          left: x + 12,
          top: y - 8,
          background: stroke,
          color: ink,
          "--one": `${boxOf(first).width - 24}px`,
          "--all": `${width - 24}px`,
        } as CSSProperties
      }
      className="absolute max-w-(--one) far:max-w-(--all) truncate rounded-full px-[0.6em] font-semibold leading-[max(18px,1.15em)]"
    >
      {pod.label}
    </span>
  );
}
