import type { ReactNode } from "react";
import type { Priority } from "@/lib/contract";
import type { Cell, Point } from "./grid";
import { routeLine } from "./route-line";
import { useSpeech } from "./speech";

const COLOURS: Record<Priority, string> = {
  low: "text-muted",
  normal: "text-accent",
  high: "text-[light-dark(#d98200,#f3b75b)]",
  urgent: "text-bad",
};
const BEND = 12;

/** An arrow from each speaker to whom it speaks. `places` has the cell of each member and room, by id. */
export function SpeechLines({ places }: { places: Map<string, Cell> }): ReactNode {
  const said = Object.entries(useSpeech());
  return (
    <svg aria-hidden="true" className="pointer-events-none absolute inset-0 size-full">
      {said.map(([speaker, { id, toId, priority }]) => {
        const [from, to] = [places.get(speaker), places.get(toId ?? "")];
        return from && to && from !== to && <Arrow key={id} way={routeLine(from, to)} className={COLOURS[priority]} />;
      })}
    </svg>
  );
}

function Arrow({ way, className }: { way: Point[]; className: string }): ReactNode {
  const [start, turn, end] = [way[0], way.at(-2), way.at(-1)];
  if (!start || !turn || !end) return null;
  const back = 7 * Math.sign(turn.x - end.x);
  return (
    <g
      data-line
      fill="none"
      stroke="currentColor"
      strokeWidth="0.125em"
      strokeLinecap="round"
      strokeLinejoin="round"
      opacity="0.75"
      className={className}
    >
      <circle cx={start.x} cy={start.y} r="2.5" fill="currentColor" />
      <path d={way.map(stepTo).join("")} pathLength="1" strokeDasharray="1" className="animate-draw" />
      <path d={`M${end.x + back} ${end.y - 5}l${-back} 5l${back} 5`} className="animate-[fade_150ms_500ms_both]" />
    </g>
  );
}

/** The path to a point, rounded if it is a corner. */
function stepTo({ x, y }: Point, index: number, way: Point[]): string {
  const [before, after] = [way[index - 1], way[index + 1]];
  if (!before || !after) return `${before ? "L" : "M"}${x} ${y}`;
  const toward = (other: Point): string => `${x + BEND * Math.sign(other.x - x)} ${y + BEND * Math.sign(other.y - y)}`;
  return `L${toward(before)}Q${x} ${y} ${toward(after)}`;
}
