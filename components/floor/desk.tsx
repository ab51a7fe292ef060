import { Siren } from "lucide-react";
import { memo, type ReactNode } from "react";
import { StatusLine } from "@/components/agents/status-line";
import { STATUS_LOOKS } from "@/components/ui/agent-status";
import { TONES } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Agent, AgentStatus } from "@/lib/contract";
import { formatCount } from "@/lib/dashboard/format";
import { inspect } from "@/lib/dashboard/panels";
import { DeskArt } from "./desk-art";
import { type Point, SEAT } from "./floor-plan";
import { SeatBubble } from "./speech-bubble";

/** The states that can be told from across the room, by a sign beside the head. */
const SIGNED: readonly AgentStatus[] = ["waiting", "blocked", "error", "paused"];
const SIGN = "absolute top-1 grid size-6 animate-pop place-items-center rounded-full shadow-card";

export const Desk = memo(function Desk({ agent, x, y, urgent }: Point & { agent: Agent; urgent: boolean }): ReactNode {
  const { tone, icon: Icon } = STATUS_LOOKS[agent.status];
  const role = agent.role ?? agent.access;
  // People read the log rather than take mail from a queue.
  const queued = agent.kind === "agent" ? agent.queued_count : 0;
  return (
    <div className="absolute flex flex-col" style={{ left: x, top: y, width: SEAT.width, height: SEAT.height }}>
      <SeatBubble seatId={agent.id} />
      <button
        type="button"
        data-desk={agent.handle}
        title={[`@${agent.handle}`, role, agent.current_task].filter(Boolean).join("\n")}
        onClick={() => inspect("agent", agent.id)}
        className="relative mx-0.5 flex flex-1 flex-col items-center rounded-xl px-1 transition-colors hover:bg-ink/5"
      >
        <DeskArt handle={agent.handle} kind={agent.kind} status={agent.status} queued_count={queued} />
        <span
          data-label
          className="relative -mt-3 max-w-full truncate rounded-md border border-line-strong bg-raised px-2 font-semibold text-[13.5px] leading-[19px] shadow-card"
        >
          {agent.name}
        </span>
        {role && (
          <span data-label className="mt-px max-w-full truncate text-muted text-xs">
            {role}
          </span>
        )}
        <span data-label className="mt-[3px] flex max-w-full">
          <StatusLine agent={agent} />
        </span>
        {agent.current_task && (
          <span data-label className="mt-0.5 max-w-full truncate text-xs">
            {agent.current_task}
          </span>
        )}
        {queued > 0 && (
          <span
            data-label
            className="absolute top-[19px] left-[105px] whitespace-nowrap rounded-full bg-raised px-1 text-[10px] text-muted leading-4 shadow-card"
          >
            {formatCount(queued)} queued
          </span>
        )}
        {!urgent && SIGNED.includes(agent.status) && (
          <span className={cn(SIGN, "left-7 border border-current", TONES[tone])}>
            <Icon className="size-3.5" />
          </span>
        )}
        {urgent && (
          <span role="img" aria-label="Urgent mail" className={cn(SIGN, "left-7", TONES.alarm)}>
            <Siren className="size-3.5" />
          </span>
        )}
      </button>
    </div>
  );
});
