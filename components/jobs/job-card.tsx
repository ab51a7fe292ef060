import { ArrowRightLeft, ChevronRight, GitBranch, GitPullRequest, Undo2 } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { JobCost } from "@/components/money/job-cost";
import { MemberAvatar } from "@/components/page/member-avatar";
import { Badge, PriorityBadge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import type { Handoff, Job } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";
import { useCanDecide } from "@/lib/dashboard/office-context";
import { poolAgent } from "@/lib/dashboard/pool-words";
import { OwnerHoldup } from "./owner-holdup";
import { ownerTrail } from "./owner-trail";
import { PlanLink } from "./plan/plan-link";
import { ProgressBadges } from "./progress-badges";
import { ProposalBadge } from "./proposal-badge";
import { WaitBadge } from "./wait-badge";

/** The type under which a dragged card carries its job's id. */
export const DRAGGED_JOB = "application/x-crewfloor-job";

interface Props {
  job: Job;
  handoffs: Handoff[];
  /** Another job depends on it. */
  awaited: boolean;
  onOpen(): void;
  onDrag(): void;
}

export function JobCard({ job, handoffs, awaited, onOpen, onDrag }: Props): ReactNode {
  const pending = handoffs.find(({ status }) => status === "pending");
  const branch = job.branch_name || job.changes?.branch;
  return (
    <article
      draggable={useCanDecide()}
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData(DRAGGED_JOB, job.id);
        onDrag();
      }}
      className="relative flex shrink-0 flex-col gap-2 rounded-lg border bg-raised p-3 shadow-card outline-accent transition-colors hover:border-line-strong has-focus-visible:outline-2"
    >
      <button
        type="button"
        onClick={onOpen}
        className="text-left font-medium outline-none after:absolute after:inset-0"
      >
        <span className="line-clamp-3">{job.title}</span>
      </button>
      {job.status === "in_review" && job.result && (
        <p className="-mt-1 line-clamp-2 text-muted text-xs">{excerpt(job.result)}</p>
      )}
      <div className="flex flex-wrap gap-1 empty:hidden">
        <WaitBadge job={job} />
        <OwnerHoldup job={job} />
        <ProposalBadge job={job} />
        <ProgressBadges job={job} />
        {job.priority !== "normal" && <PriorityBadge priority={job.priority} />}
        {pending && (
          <Badge tone="accent" icon={ArrowRightLeft}>
            Offered to {pending.to_handle}
          </Badge>
        )}
        {job.note && job.status === "ready" && <Badge icon={Undo2}>Sent back</Badge>}
        {job.pr_number !== null && <Badge icon={GitPullRequest}>#{job.pr_number}</Badge>}
        {branch && <Badge icon={GitBranch}>{branch}</Badge>}
      </div>
      <div className="flex items-center justify-between gap-2 text-muted text-xs empty:hidden">
        <JobCost job={job} />
        <PlanLink job={job} awaited={awaited} />
      </div>
      <div className="flex items-center justify-between gap-2 text-muted text-xs">
        <Trail holders={ownerTrail(job, handoffs)} pool={job.pool} />
        <span className="shrink-0">
          <span className="mr-1.5 tabular-nums">Job {job.number}</span>
          <Time at={job.updated_at} />
        </span>
      </div>
    </article>
  );
}

function Trail({ holders, pool }: { holders: string[]; pool: string | null }): ReactNode {
  const owner = holders.at(-1);
  if (!owner) return <span className="truncate">{pool ? `Any ${poolAgent(pool)}` : "No owner"}</span>;
  return (
    <span role="img" aria-label={`Held by ${holders.join(", then ")}`} className="flex min-w-0 items-center gap-0.5">
      {holders.slice(-3, -1).map((handle) => (
        <Fragment key={handle}>
          <MemberAvatar handle={handle} size={16} className="opacity-70" />
          <ChevronRight className="size-3 shrink-0" />
        </Fragment>
      ))}
      <MemberAvatar handle={owner} size={20} />
      <span className="ml-1 truncate font-medium text-ink">{owner}</span>
    </span>
  );
}
