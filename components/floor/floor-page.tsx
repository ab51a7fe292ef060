"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AttentionPanel } from "@/components/attention/attention-panel";
import { ChatPanel } from "@/components/chat/chat-panel";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { useFrames, useOffice } from "@/lib/dashboard/office-context";
import { NARROW, useMediaQuery } from "@/lib/dashboard/use-media-query";
import { DrawnFloor } from "./drawn-floor";
import { FloorList } from "./floor-list";
import { GettingStarted } from "./getting-started";
import { hear } from "./speech";

export function FloorPage(): ReactNode {
  const { office } = useOffice();
  const narrow = useMediaQuery(NARROW);
  useFrames(hear);
  const team = <Team narrow={narrow} />;
  return (
    <div className="flex h-full">
      <h1 className="sr-only">The floor of {office.name}</h1>
      {narrow ? (
        <Tabs
          label="View"
          tabs={{ Team: team, Chat: <ChatPanel /> }}
          className="flex-1 gap-2"
          listClassName="mx-3 mt-2"
        />
      ) : (
        <>
          {team}
          <div className="flex w-(--side-column) shrink-0 flex-col border-l bg-surface">
            <AttentionPanel />
            <ChatPanel />
          </div>
        </>
      )}
    </div>
  );
}

function Team({ narrow }: { narrow: boolean }): ReactNode {
  const { queries } = useOffice();
  const rooms = useQuery(queries.activeRooms).data ?? [];
  const Floor = narrow ? FloorList : DrawnFloor;
  return (
    <div className="relative flex h-full min-w-0 flex-1 flex-col overflow-y-auto">
      <Loaded query={useQuery(queries.agents)}>
        {(members) => (
          <>
            <GettingStarted empty={!members.some(({ kind }) => kind === "agent")} />
            <Floor members={members} rooms={rooms} />
          </>
        )}
      </Loaded>
    </div>
  );
}
