import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { AvatarFace } from "@/components/ui/avatar-face";
import { cn } from "@/components/ui/cn";
import type { Room } from "@/lib/contract";
import { plural, sentenceCase } from "@/lib/dashboard/format";
import { useCanDecide, useMembers, useOffice } from "@/lib/dashboard/office-context";
import { boxOf, type Cell, type Point } from "./grid";

/** The far side fills first, from the middle. */
const CHAIRS: readonly Point[] = [
  { x: 84, y: 24 },
  { x: 46, y: 34 },
  { x: 122, y: 34 },
  { x: 62, y: 98 },
  { x: 106, y: 98 },
];

export function describeRoom({ mode, phase, round, participants }: Room): string {
  const stage = phase ? `${sentenceCase(phase)}, round ${round}` : sentenceCase(mode);
  return `${stage} · ${plural(participants.length, "participant")}`;
}

function describeBriefly({ phase, round, participants }: Room): string {
  return phase ? `${sentenceCase(phase)}, round ${round}` : plural(participants.length, "participant");
}

/** An active room with its participants around the table or, with no room, a free table. */
export function MeetingTable({ room, cell }: { room: Room | undefined; cell: Cell }): ReactNode {
  const { path } = useOffice();
  const canStart = useCanDecide();
  const { x, y, width, height } = boxOf(cell);
  return (
    <Link
      href={room ? `${path}/rooms/${room.id}` : `${path}/rooms${canStart ? "?new=1" : ""}`}
      prefetch={false}
      draggable={false}
      title={room && `${room.title}\n${describeRoom(room)}`}
      style={{ left: x, top: y, width, height }}
      className={cn(
        "absolute flex flex-col items-center rounded-[14px] border-[1.5px] px-2.5 pt-5 *:shrink-0 transition-colors hover:border-accent",
        room ? "border-accent/30 bg-meeting" : "border-trim border-dashed",
      )}
    >
      <TableArt room={room} />
      <span
        data-label
        className="flex max-w-full items-center gap-1.5 font-semibold text-[1.06em] leading-[1.25] far:text-[1em]"
      >
        {room && <span className="size-1.5 shrink-0 rounded-full bg-good" />}
        <span className="truncate">{room?.title ?? "Meeting table"}</span>
      </span>
      <span data-label className="flex items-center gap-0.5 whitespace-nowrap text-muted far:sr-only">
        {!room && canStart && <Plus className="size-[1em]" />}
        {room ? describeBriefly(room) : canStart ? "Start a room" : "No room is active"}
      </span>
    </Link>
  );
}

function TableArt({ room }: { room: Room | undefined }): ReactNode {
  const people = useMembers().filter(({ kind }) => kind === "human");
  const chair = ({ x, y }: Point, index: number): ReactNode => {
    const handle = room?.participant_handles[index];
    return (
      <g key={index} transform={`translate(${x - 18} ${y - 20})`}>
        <rect x="3" y="15" width="30" height="26" rx="9" className={handle ? "fill-chair" : "fill-chair-free"} />
        {handle && (
          <g transform="scale(0.9)">
            <AvatarFace handle={handle} kind={people.some((person) => person.handle === handle) ? "human" : "agent"} />
          </g>
        )}
      </g>
    );
  };
  const chairs = CHAIRS.map(chair);
  return (
    <svg aria-hidden="true" width="168" height="122" viewBox="0 0 168 122">
      {chairs.slice(0, 3)}
      <ellipse cx="84" cy="79" rx="56" ry="26" className="fill-shade" />
      <ellipse cx="84" cy="72" rx="58" ry="27" className="fill-wood-edge" />
      <ellipse cx="84" cy="67" rx="58" ry="27" className="fill-wood" />
      {room && <path d="M44 61l16-3 3 14-16 3zM108 58l16 3-3 14-16-3z" fill="#fffdf8" />}
      <path d="M84 64c-9-1-11-7-10-12 5 1 9 5 10 12 1-7 5-11 10-12 1 5-1 11-10 12z" className="fill-leaf" />
      <path d="M78 63h12l-2 9h-8z" className="fill-clay" />
      {chairs.slice(3)}
    </svg>
  );
}
