import type { ReactNode } from "react";
import { STATUS_LOOKS } from "@/components/ui/agent-status";
import { TONES } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Time } from "@/components/ui/time";
import type { Agent } from "@/lib/contract";
import { describeStatus } from "./describe-status";

/** A status in words, with how long it has lasted. */
export function StatusLine({ agent }: { agent: Agent }): ReactNode {
  const { tone, icon: Icon } = STATUS_LOOKS[agent.status];
  const shape = "inline-flex h-[18px] min-w-0 max-w-full items-center gap-1 rounded-full px-1.5 font-medium text-2xs";
  return (
    <span className={cn(shape, TONES[tone])}>
      <Icon className="size-3 shrink-0" />
      <span className="truncate">{describeStatus(agent)}</span>{" "}
      {agent.kind === "agent" && <Time at={agent.status_since} format="age" className="font-normal" />}
    </span>
  );
}
