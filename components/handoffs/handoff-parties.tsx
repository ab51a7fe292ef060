import type { ReactNode } from "react";
import { FromTo } from "@/components/page/from-to";
import { AgentChip } from "@/components/ui/avatar";
import type { Handoff } from "@/lib/contract";

export function HandoffParties({ handoff }: { handoff: Handoff }): ReactNode {
  return (
    <div className="flex min-w-0">
      <FromTo from={<AgentChip handle={handoff.from_handle} />} to={<AgentChip handle={handoff.to_handle} />} />
    </div>
  );
}
