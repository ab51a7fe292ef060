import { type ReactNode, useMemo } from "react";
import type { Agent, Room } from "@/lib/contract";
import { Desk } from "./desk";
import { type Point, planFloor, planMeetings, SEAT, TABLE } from "./floor-plan";
import { FloorViewport } from "./floor-viewport";
import { MeetingTable } from "./meeting-table";
import { Scenery } from "./scenery";
import { SpeechLines } from "./speech-lines";
import { useUrgentDesks } from "./use-urgent-desks";

export function DrawnFloor({ members, rooms }: { members: Agent[]; rooms: Room[] }): ReactNode {
  const urgent = useUrgentDesks();
  const plan = useMemo(() => planFloor(members), [members]);
  const wing = useMemo(() => planMeetings(plan, rooms.length), [plan, rooms.length]);
  const byId = new Map(members.map((member) => [member.id, member]));

  const anchors = new Map<string, Point>();
  for (const [id, { x, y }] of plan.seats) anchors.set(id, { x: x + SEAT.head.x, y: y + SEAT.head.y });
  wing.tables.forEach(({ x, y }, index) => {
    const room = rooms[index];
    if (room) anchors.set(room.id, { x: x + TABLE.width / 2, y: y + 44 });
  });

  return (
    <FloorViewport width={plan.width} height={wing.height}>
      <Scenery plan={plan} wing={wing} />
      {wing.tables.map((place, index) => (
        <MeetingTable key={rooms[index]?.id ?? "free"} room={rooms[index]} {...place} />
      ))}
      <SpeechLines anchors={anchors} />
      {plan.pods.map(({ key, label, x, y, width }) => (
        <span
          key={key}
          data-label
          style={{ left: x + 12, top: y + 6, maxWidth: width - 24 }}
          className="absolute truncate font-semibold text-muted text-xs"
        >
          {label}
        </span>
      ))}
      {Array.from(plan.seats, ([id, place]) => {
        const agent = byId.get(id);
        return agent && <Desk key={id} agent={agent} urgent={urgent.has(id)} {...place} />;
      })}
    </FloorViewport>
  );
}
