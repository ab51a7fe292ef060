import { type DragEvent, type ReactNode, type RefObject, useState } from "react";
import { Fetched } from "@/components/page/fetched";
import { CardsSkeleton } from "@/components/page/skeletons";
import { ShowMore } from "@/components/page/use-pages";
import { cn } from "@/components/ui/cn";
import type { Job, JobStatus } from "@/lib/contract";
import { DRAGGED_JOB, JobCard } from "./job-card";
import { JOB_STATUSES, JobStatusIcon } from "./job-status";
import { type JobFilter, useJobCards } from "./use-job-cards";

/** What an empty column says. One with nothing to say is shown only while it holds a job. */
const WHEN_EMPTY: Partial<Record<JobStatus, string>> = {
  ready: "New jobs wait here until their owner starts.",
  processing: "Nothing is being worked on.",
  in_review: "Results arrive here for review.",
  done: "Nothing has been marked done.",
};

interface Props {
  status: JobStatus;
  filter: JobFilter;
  /** The ids of the jobs that others depend on. */
  awaited: ReadonlySet<string>;
  /** The job whose card is being dragged, as the card showed it. */
  dragged: RefObject<Job | null>;
  onOpen(jobId: string): void;
  onDrop(job: Job): void;
}

export function JobColumn({ status, filter, awaited, dragged, onOpen, onDrop }: Props): ReactNode {
  const [hovered, setHovered] = useState(false);
  const jobs = useJobCards(status, filter);
  if (!WHEN_EMPTY[status] && !jobs.data?.length) return null;

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes(DRAGGED_JOB)) return;
    event.preventDefault();
    setHovered(true);
  }

  function drop(event: DragEvent): void {
    setHovered(false);
    // A card can also come from another window, whose job this one has not picked up.
    if (dragged.current?.id === event.dataTransfer.getData(DRAGGED_JOB)) onDrop(dragged.current);
  }

  function pickUp(job: Job): void {
    dragged.current = job;
  }

  const { label } = JOB_STATUSES[status];
  return (
    <section
      aria-label={label}
      onDragOver={onDragOver}
      onDragLeave={() => setHovered(false)}
      onDrop={drop}
      className={cn(
        "flex min-h-0 flex-col rounded-xl transition-colors md:min-w-55 md:flex-1",
        hovered ? "bg-accent-soft" : "bg-[light-dark(var(--color-sunken),#181715)]",
      )}
    >
      <h2 className="flex items-center gap-2 px-3.5 pt-3 pb-1 font-medium">
        <JobStatusIcon status={status} />
        {label}
        <span className="font-normal text-muted tabular-nums">{jobs.total?.toLocaleString("en")}</span>
      </h2>
      <div className="relative flex min-h-0 flex-col gap-2 overflow-y-auto p-2 max-md:max-h-[60dvh]">
        <Fetched query={jobs} skeleton={<CardsSkeleton count={2} className="gap-2 *:h-18 *:rounded-lg" />}>
          {(list) =>
            list.length === 0 ? (
              <p className="px-1.5 pb-1 text-muted text-xs">
                {filter.q || filter.agent ? "None match." : WHEN_EMPTY[status]}
              </p>
            ) : (
              list.map(({ job, handoffs }) => (
                <JobCard
                  key={job.id}
                  job={job}
                  handoffs={handoffs}
                  awaited={awaited.has(job.id)}
                  onOpen={() => onOpen(job.id)}
                  onDrag={() => pickUp(job)}
                />
              ))
            )
          }
        </Fetched>
        <ShowMore pages={jobs} />
      </div>
    </section>
  );
}
