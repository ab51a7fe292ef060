"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, UsersRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Fetched } from "@/components/page/fetched";
import { MemberFilter } from "@/components/page/member-filter";
import { PageHeader } from "@/components/page/page-header";
import { CARD, PageColumn, Panel, RowList } from "@/components/page/panel";
import { CardsSkeleton } from "@/components/page/skeletons";
import { ShowMore, usePages } from "@/components/page/use-pages";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { SearchBox } from "@/components/ui/search-box";
import { Empty, ErrorState } from "@/components/ui/states";
import { LIMITS, type Room, RoomMode } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { hasPhrase } from "@/lib/dashboard/text-search";
import { useUrlState } from "@/lib/dashboard/use-url-state";
import { EndedRoomRow, RoomCard } from "./room-card";
import { MODES } from "./room-modes";
import { StartRoomDialog } from "./start-room-dialog";

const CARD_GRID = "grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-3";

export function RoomsPage(): ReactNode {
  const { api, queries } = useOffice();
  const canDecide = useCanDecide();
  const [starting, setStarting] = useUrlState("new");
  const [participant, setParticipant] = useUrlState("with");
  const [typed, setTyped] = useState("");
  const q = typed.trim().slice(0, LIMITS.titleCharacters);
  const wanted = ({ title, participant_handles }: Room): boolean =>
    (!participant || participant_handles.includes(participant)) && hasPhrase(title, q);
  const active = useQuery({ ...queries.activeRooms, select: (rooms) => mostPressingFirst(rooms.filter(wanted)) });
  const ended = usePages(queries.key("rooms", "ended", participant, q), (cursor) =>
    api.listRooms({ status: "ended", agent: participant ?? undefined, q: q || undefined, limit: 20, cursor }),
  );
  const start = canDecide && (
    <Button variant="primary" icon={Plus} onClick={() => setStarting("1")}>
      Start a room
    </Button>
  );
  return (
    <>
      <PageHeader title="Rooms" actions={start}>
        <MemberFilter
          label="Show the rooms of"
          anyone="Every participant"
          value={participant}
          onChange={setParticipant}
        />
      </PageHeader>
      <PageColumn wide>
        <SearchBox label="Find rooms by title" value={typed} onChange={setTyped} className="-mb-3 sm:max-w-xs" />
        <Panel title="Live" description={active.data?.length ? plural(active.data.length, "room") : undefined}>
          <Fetched query={active} skeleton={<CardsSkeleton count={3} className={cn(CARD_GRID, "*:h-36")} />}>
            {(rooms) =>
              rooms.length === 0 && q ? (
                <p className="text-muted">No live room matches.</p>
              ) : rooms.length === 0 ? (
                <div className={CARD}>
                  <Empty
                    icon={UsersRound}
                    title={participant ? `${participant} is in no live room` : "No room is in session"}
                    className="py-10"
                  >
                    In a room, agents talk a task through, split it up or vote on it, around one shared context.
                  </Empty>
                  {canDecide && <Starters onChoose={setStarting} />}
                </div>
              ) : (
                <ul className={cn("grid", CARD_GRID)}>
                  {rooms.map((room) => (
                    <RoomCard key={room.id} room={room} />
                  ))}
                </ul>
              )
            }
          </Fetched>
        </Panel>
        {active.data && !ended.data && ended.error && <ErrorState error={ended.error} retry={ended.refetch} />}
        {ended.data && ended.data.length > 0 && (
          <Panel title="Ended" description={ended.total && plural(ended.total, "room")}>
            <RowList>
              {ended.data.map((room) => (
                <EndedRoomRow key={room.id} room={room} />
              ))}
            </RowList>
            <ShowMore pages={ended} />
          </Panel>
        )}
      </PageColumn>
      {starting && canDecide && (
        <StartRoomDialog mode={RoomMode.safeParse(starting).data} onClose={() => setStarting(null)} />
      )}
    </>
  );
}

/** Those that wait for a person, and then the newest. */
function mostPressingFirst(oldestFirst: Room[]): Room[] {
  return oldestFirst.toReversed().sort((a, b) => Number(b.phase === "picking") - Number(a.phase === "picking"));
}

function Starters({ onChoose }: { onChoose(mode: RoomMode): void }): ReactNode {
  return (
    <div className="grid gap-px overflow-hidden rounded-b-[11px] border-t bg-line sm:grid-cols-2 lg:grid-cols-4">
      {RoomMode.options.map((mode) => {
        const { label, icon: Icon, summary } = MODES[mode];
        return (
          <button
            key={mode}
            type="button"
            onClick={() => onChoose(mode)}
            className="flex flex-col gap-1 bg-surface p-4 text-left -outline-offset-2 transition-colors hover:bg-canvas"
          >
            <span className="flex items-center gap-2 font-medium">
              <Icon className="size-4 text-accent" />
              {label}
            </span>
            <span className="text-muted text-xs">{summary}</span>
          </button>
        );
      })}
    </div>
  );
}
