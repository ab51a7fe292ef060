import type { ReactNode } from "react";
import type { Priority } from "@/lib/contract";
import type { Point } from "./floor-plan";
import { useSpeech } from "./speech";

const COLOURS: Record<Priority, string> = {
  low: "text-muted",
  normal: "text-accent",
  high: "text-warn",
  urgent: "text-bad",
};
/** How far from the middle of a head a line stops. */
const CLEARANCE = 32;

/** An arrow from each speaker to whom it speaks. `anchors` has the place of each member and room, by id. */
export function SpeechLines({ anchors }: { anchors: Map<string, Point> }): ReactNode {
  const said = Object.entries(useSpeech());
  return (
    <svg aria-hidden="true" className="pointer-events-none absolute inset-0 size-full">
      {said.map(([speaker, { id, toId, priority }]) => {
        const [from, to] = [anchors.get(speaker), anchors.get(toId ?? "")];
        return from && to && from !== to && <Arrow key={id} from={from} to={to} className={COLOURS[priority]} />;
      })}
    </svg>
  );
}

function Arrow({ from, to, className }: { from: Point; to: Point; className: string }): ReactNode {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // Arrows arch over the desks between, and one way higher than the other, so a question and its answer stay apart.
  const bow = (dx < 0 ? -0.8 : 1) * Math.min(0.5, 110 / Math.hypot(dx, dy));
  const bend = { x: from.x + dx / 2 + dy * bow, y: from.y + dy / 2 - dx * bow };
  const [start, end] = [stepToward(from, bend), stepToward(to, bend)];
  const heading = (Math.atan2(end.y - bend.y, end.x - bend.x) * 180) / Math.PI;
  return (
    <g
      data-line
      fill="none"
      stroke="currentColor"
      strokeWidth="1.75"
      strokeLinecap="round"
      strokeLinejoin="round"
      opacity="0.6"
      className={className}
    >
      <path
        d={`M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`}
        pathLength="1"
        strokeDasharray="1"
        className="animate-draw"
      />
      <path
        d="M-7-4.5 0 0-7 4.5"
        transform={`translate(${end.x} ${end.y}) rotate(${heading})`}
        className="animate-[fade_150ms_500ms_both]"
      />
    </g>
  );
}

function stepToward(from: Point, to: Point): Point {
  const share = CLEARANCE / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
