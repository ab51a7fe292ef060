import { Circle, CircleCheck, CircleDot, CircleSlash, CircleX, Eye, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { ALL_JOB_STATUSES, type JobStatus } from "@/lib/contract";

export const JOB_STATUSES: Record<JobStatus, { label: string; icon: LucideIcon; colour: string }> = {
  ready: { label: "Ready", icon: Circle, colour: "text-muted" },
  processing: { label: "In progress", icon: CircleDot, colour: "text-info" },
  in_review: { label: "In review", icon: Eye, colour: "text-warn" },
  done: { label: "Done", icon: CircleCheck, colour: "text-good" },
  failed: { label: "Failed", icon: CircleX, colour: "text-bad" },
  cancelled: { label: "Cancelled", icon: CircleSlash, colour: "text-muted" },
};

export function JobStatusIcon({ status, className }: { status: JobStatus; className?: string }): ReactNode {
  const { icon: Icon, colour } = JOB_STATUSES[status];
  return <Icon className={cn("size-4 shrink-0", colour, className)} />;
}

/** A job that is `blocked` cannot be started. */
export function JobStatusOptions({ blocked }: { blocked?: boolean }): ReactNode {
  return ALL_JOB_STATUSES.map((status) => (
    <option key={status} value={status} disabled={blocked && status === "processing"}>
      {JOB_STATUSES[status].label}
    </option>
  ));
}
