import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Handoff } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";
import { inspect } from "@/lib/dashboard/panels";
import { HandoffButtons } from "./handoff-buttons";
import { HandoffParties } from "./handoff-parties";

/** Enough to decide a handoff, as "Needs you" shows it. */
export function HandoffSummary({ handoff }: { handoff: Handoff }): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <p className="line-clamp-2 font-medium">{handoff.job_title}</p>
      <HandoffParties handoff={handoff} />
      <p className="line-clamp-2 text-muted">{excerpt(handoff.reason)}</p>
      <div className="flex gap-1.5">
        <HandoffButtons handoff={handoff} />
        <Button size="sm" variant="ghost" onClick={() => inspect("handoff", handoff.id)}>
          Details
        </Button>
      </div>
    </div>
  );
}
