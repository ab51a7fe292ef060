import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AgentChip } from "@/components/ui/avatar";
import { Loaded } from "@/components/ui/states";
import { DeliveryState } from "@/lib/contract";
import { useMembers, useOffice } from "@/lib/dashboard/office-context";

const STATES: Record<DeliveryState, string> = {
  queued: "Waiting for",
  leased: "In the hands of",
  acked: "Read by",
  held: "Held from",
  dead: "Failed at",
  discarded: "Given up for",
};

/** How far a broadcast has got with each of its recipients. */
export function BroadcastDeliveries({ messageId }: { messageId: string }): ReactNode {
  const message = useQuery(useOffice().queries.message(messageId));
  const members = useMembers();
  return (
    <Loaded query={message}>
      {({ deliveries }) =>
        DeliveryState.options.map((state) => {
          const ids = new Set(
            deliveries.filter((delivery) => delivery.state === state).map(({ agent_id }) => agent_id),
          );
          const recipients = members.filter(({ id }) => ids.has(id));
          return (
            recipients.length > 0 && (
              <p key={state} className="flex flex-wrap items-center gap-x-3 gap-y-1.5 text-xs">
                <span className="text-muted">{STATES[state]}</span>
                {recipients.map(({ id, handle }) => (
                  <AgentChip key={id} handle={handle} />
                ))}
              </p>
            )
          );
        })
      }
    </Loaded>
  );
}
