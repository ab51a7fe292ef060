import { CircleStop } from "lucide-react";
import type { ReactNode } from "react";
import { TurnHeading } from "@/components/agents/agent-work";
import { TurnDetail } from "@/components/agents/turn-detail";
import { MessageBody } from "@/components/chat/message-body";
import { StopButton } from "@/components/chat/stop-button";
import { Disclosure } from "@/components/ui/disclosure";
import { Time } from "@/components/ui/time";
import { type Message, senderName } from "@/lib/contract";
import { BroadcastDeliveries } from "./broadcast-deliveries";
import type { WaterfallRow } from "./waterfall-rows";

export function WaterfallDetail({ row: { message, response, turns } }: { row: WaterfallRow }): ReactNode {
  return (
    <div className="flex flex-col gap-4">
      <div className="grid gap-4 md:grid-cols-2">
        <Said verb={message.requires_response ? "asked" : "wrote"} message={message} />
        {response && <Said verb="answered" message={response} />}
      </div>
      {message.message_type === "broadcast" && <BroadcastDeliveries messageId={message.id} />}
      <div className="flex flex-col gap-1.5 empty:hidden">
        {turns.map((turn, index) => (
          <div key={turn.id} className="rounded-lg border bg-surface px-2.5 py-1">
            <Disclosure
              summary={
                <>
                  <span className="mr-1 whitespace-nowrap">Turn {index + 1}</span>
                  <TurnHeading turn={turn} />
                </>
              }
            >
              <div className="p-1.5">
                <TurnDetail turn={turn} />
              </div>
            </Disclosure>
          </div>
        ))}
      </div>
      <StopButton request={message} icon={CircleStop} className="self-start">
        Stop this and what it delegated
      </StopButton>
    </div>
  );
}

function Said({ verb, message }: { verb: string; message: Message }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1 only:col-span-full">
      <p className="text-muted text-xs">
        {senderName(message)} {verb} · <Time at={message.created_at} format="clock" />
      </p>
      <MessageBody message={message} />
    </div>
  );
}
