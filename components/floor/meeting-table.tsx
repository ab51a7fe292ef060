import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { AvatarFace } from "@/components/ui/avatar-face";
import { cn } from "@/components/ui/cn";
import type { Room } from "@/lib/contract";
import { plural, sentenceCase } from "@/lib/dashboard/format";
import { useCanDecide, useMembers, useOffice } from "@/lib/dashboard/office-context";
import { type Point, TABLE } from "./floor-plan";

/** The far side fills first, from the middle. */
const CHAIRS: readonly Point[] = [
  { x: 126, y: 26 },
  { x: 82, y: 29 },
  { x: 170, y: 29 },
  { x: 34, y: 60 },
  { x: 218, y: 60 },
  { x: 102, y: 98 },
  { x: 150, y: 98 },
];

export function describeRoom({ mode, phase, round, participants }: Room): string {
  const stage = phase ? `${sentenceCase(phase)}, round ${round}` : sentenceCase(mode);
  return `${stage} · ${plural(participants.length, "participant")}`;
}

/** An active room with its participants around the table or, with no room, a free table. */
export function MeetingTable({ room, x, y }: Point & { room: Room | undefined }): ReactNode {
  const { path } = useOffice();
  const canStart = useCanDecide();
  return (
    <Link
      href={room ? `${path}/rooms/${room.id}` : `${path}/rooms${canStart ? "?new=1" : ""}`}
      prefetch={false}
      draggable={false}
      style={{ left: x, top: y, ...TABLE }}
      className={cn(
        "absolute flex flex-col items-center rounded-[14px] border-[1.5px] justify-center transition-colors hover:border-accent",
        room ? "border-accent/30 bg-meeting" : "border-trim border-dashed",
      )}
    >
      <TableArt room={room} />
      <span data-label className="flex max-w-full items-center gap-1.5 px-3 font-semibold">
        {room && <span className="size-1.5 shrink-0 rounded-full bg-good" />}
        <span className="truncate">{room?.title ?? "Meeting table"}</span>
      </span>
      <span data-label className="flex items-center gap-0.5 text-muted text-xs">
        {!room && canStart && <Plus className="size-3" />}
        {room ? describeRoom(room) : canStart ? "Start a room" : "No room is active"}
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
    <svg aria-hidden="true" width="248" height="124" viewBox="2 0 248 124" className="shrink-0">
      {chairs.slice(0, 5)}
      <rect x="50" y="54" width="152" height="48" rx="24" className="fill-shade" />
      <rect x="48" y="45" width="156" height="50" rx="25" className="fill-wood-edge" />
      <rect x="48" y="40" width="156" height="50" rx="25" className="fill-wood" />
      {room && <path d="M76 56l18-3 3 16-18 3zM156 53l18 3-3 16-18-3z" fill="#fffdf8" />}
      <path d="M126 62c-9-1-11-7-10-12 5 1 9 5 10 12 1-7 5-11 10-12 1 5-1 11-10 12z" className="fill-leaf" />
      <path d="M120 61h12l-2 9h-8z" className="fill-clay" />
      {chairs.slice(5)}
    </svg>
  );
}
