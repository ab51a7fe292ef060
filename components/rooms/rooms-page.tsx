"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/page/page-header";
import { CARD, PageColumn, Panel, RowList } from "@/components/page/panel";
import { ShowMore, usePages } from "@/components/page/use-pages";
import { Button } from "@/components/ui/button";
import { Empty, Loaded } from "@/components/ui/states";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { useUrlState } from "@/lib/dashboard/use-url-state";
import { EndedRoomRow, RoomCard } from "./room-card";
import { StartRoomDialog } from "./start-room-dialog";

export function RoomsPage(): ReactNode {
  const { api, queries } = useOffice();
  const canDecide = useCanDecide();
  const [starting, setStarting] = useUrlState("new");
  const active = useQuery(queries.activeRooms);
  const ended = usePages(queries.key("rooms", "ended"), (cursor) =>
    api.listRooms({ status: "ended", limit: 20, cursor }),
  );
  const start = canDecide && (
    <Button variant="primary" icon={Plus} onClick={() => setStarting("1")}>
      Start a room
    </Button>
  );
  return (
    <>
      <PageHeader title="Rooms" actions={start} />
      <PageColumn wide>
        <Panel title="Live">
          <Loaded query={active}>
            {(rooms) =>
              rooms.length === 0 ? (
                <Empty icon={UsersRound} title="No room is in session" className={CARD}>
                  In a room, agents talk a task through, split it up or vote on it, around one shared context.
                </Empty>
              ) : (
                <ul className="grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-3">
                  {[...rooms].reverse().map((room) => (
                    <RoomCard key={room.id} room={room} />
                  ))}
                </ul>
              )
            }
          </Loaded>
        </Panel>
        {ended.data && ended.data.length > 0 && (
          <Panel title="Ended">
            <RowList>
              {ended.data.map((room) => (
                <EndedRoomRow key={room.id} room={room} />
              ))}
            </RowList>
            <ShowMore pages={ended} />
          </Panel>
        )}
      </PageColumn>
      {starting && canDecide && <StartRoomDialog onClose={() => setStarting(null)} />}
    </>
  );
}
