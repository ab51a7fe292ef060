import { useQuery } from "@tanstack/react-query";
import { ChartNoAxesGantt } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Drawer } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/states";
import { plural } from "@/lib/dashboard/format";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { Composer } from "./composer";
import { MessageRow } from "./message-row";

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

/** Everything linked to a message by replies and delegation. */
export function ThreadDrawer({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const { path, queries } = useOffice();
  const query = useQuery(queries.thread(id));
  const byId = new Map(query.data?.map((message) => [message.id, message]));
  const canReply = useCanDecide() && byId.has(id);

  return (
    <Drawer
      title="Thread"
      description={query.data && plural(query.data.length, "message")}
      footer={canReply && <Composer draftKey={id} following={byId.get(id)} className="-mx-2 flex-1" />}
      onClose={onClose}
    >
      <Loaded query={query}>
        {(messages) => (
          <div className="-mx-5 -mt-3">
            {messages.map((message) => (
              <div key={message.id} ref={message.id === id ? reveal : undefined}>
                <MessageRow
                  inThread
                  message={message}
                  quoted={byId.get(message.reply_to ?? "")}
                  draftKey={id}
                  className={message.id === id && messages.length > 1 && "bg-canvas"}
                />
              </div>
            ))}
            <ButtonLink
              size="sm"
              icon={ChartNoAxesGantt}
              href={`${path}/history/threads/${id}`}
              className="mt-2 ml-[54px]"
            >
              Show the waterfall
            </ButtonLink>
          </div>
        )}
      </Loaded>
    </Drawer>
  );
}
