import { LayoutGrid } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { IconButton } from "@/components/ui/button";
import type { Agent, Room } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { Desk } from "./desk";
import { planFloor } from "./floor-plan";
import { FloorSummary } from "./floor-summary";
import { FloorViewport } from "./floor-viewport";
import { type Cell, keyOf, sizeOf } from "./grid";
import { MeetingTable } from "./meeting-table";
import { PodSign } from "./rug";
import { Scenery } from "./scenery";
import { SpeechLines } from "./speech-lines";
import { useSeating } from "./use-seating";
import { useUrgentDesks } from "./use-urgent-desks";

export function DrawnFloor({ members, rooms }: { members: Agent[]; rooms: Room[] }): ReactNode {
  const urgent = useUrgentDesks();
  const { seating, tidy } = useSeating(members);
  const plan = useMemo(() => planFloor(members, seating, rooms.length), [members, seating, rooms.length]);
  const { grid, pods, tables } = plan;
  const byId = new Map(members.map((member) => [member.id, member]));
  const below = tables.filter(({ row }) => row >= grid.rows);

  const places = new Map<string, Cell>(Object.entries(seating));
  tables.forEach((cell, index) => {
    if (rooms[index]) places.set(rooms[index].id, cell);
  });

  return (
    <FloorViewport
      {...sizeOf(grid)}
      below={
        below.length > 0 && {
          label: plural(below.length, "more room"),
          end: sizeOf({ ...grid, rows: Math.max(...below.map(({ row }) => row + 1)) }).height,
        }
      }
      summary={<FloorSummary members={members} />}
      tools={tidy && <IconButton label="Tidy the desks" icon={LayoutGrid} size="sm" onClick={tidy} />}
    >
      <Scenery plan={plan} />
      {pods.map((pod) => (
        <PodSign key={keyOf(pod.cells[0])} pod={pod} />
      ))}
      {Object.entries(seating).map(([id, { column, row }]) => {
        const agent = byId.get(id);
        return agent && <Desk key={id} agent={agent} urgent={urgent.has(id)} column={column} row={row} />;
      })}
      {tables.map((cell, index) => (
        <MeetingTable key={rooms[index]?.id ?? "free"} room={rooms[index]} cell={cell} />
      ))}
      <SpeechLines places={places} />
    </FloorViewport>
  );
}
