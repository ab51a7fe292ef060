import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { MessageBody } from "@/components/chat/message-body";
import { MessageState } from "@/components/chat/message-state";
import { type Message, senderName } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";

/** What a person or an A2A peer wrote to steer the work, and how it has reached the agent. */
export function FollowUp({ message }: { message: Message }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1 rounded-lg border border-l-2 border-l-accent bg-surface px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-2 text-2xs text-muted">
        <b className="font-semibold text-ink text-xs">{senderName(message)}</b>
        <MessageState message={message} />
      </div>
      <MessageBody message={message} />
    </div>
  );
}

export function InjectedFollowUp({ id }: { id: string }): ReactNode {
  const { data } = useQuery(useOffice().queries.message(id));
  return data ? <FollowUp message={data} /> : <p className="text-muted text-xs">A message reached the agent here.</p>;
}
