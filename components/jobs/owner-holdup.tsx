import { CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import { describeStatus } from "@/components/agents/describe-status";
import { Badge } from "@/components/ui/badge";
import type { AgentStatus, Job } from "@/lib/contract";
import { useMembers } from "@/lib/dashboard/office-context";

const STOPPED: readonly AgentStatus[] = ["paused", "error", "offline"];

/** Says that a job under way stands still, when the cause lies with its owner. */
export function OwnerHoldup({ job }: { job: Job }): ReactNode {
  const owner = useMembers().find(({ id }) => id === job.agent_id);
  const withOwner = job.status === "processing" && !job.check && !job.agent_review;
  if (!withOwner || owner?.kind !== "agent" || !STOPPED.includes(owner.status)) return null;
  return (
    <Badge tone="warn" icon={CirclePause}>
      {owner.handle}: {describeStatus(owner)}
    </Badge>
  );
}
