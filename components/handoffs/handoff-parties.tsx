import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { AgentChip } from "@/components/ui/avatar";
import type { Handoff } from "@/lib/contract";

export function HandoffParties({ handoff }: { handoff: Handoff }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <AgentChip handle={handoff.from_handle} />
      <ArrowRight className="size-3.5 shrink-0 text-muted" />
      <span className="sr-only">to</span>
      <AgentChip handle={handoff.to_handle} />
    </span>
  );
}
