import { type ReactNode, useRef } from "react";
import { ErrorState } from "@/components/ui/states";
import { ALL_JOB_STATUSES, type Job } from "@/lib/contract";
import { JobColumn } from "./job-column";
import { type JobFilter, useJobCards } from "./use-job-cards";
import { useMoveJob } from "./use-move-job";

export function JobBoard({ filter, onOpen }: { filter: JobFilter; onOpen(jobId: string): void }): ReactNode {
  // The first column's own read. What fails it fails the others, and is said once; they read again when they return.
  const { data, error, refetch } = useJobCards("ready", filter);
  const { move, question } = useMoveJob();
  const dragged = useRef<Job | null>(null);
  if (error && !data) return <ErrorState error={error} retry={refetch} />;
  // Jobs that wait are in that column. Asking about each card, as the drawer does, would cost a read a card.
  const awaited = new Set(data?.flatMap(({ job }) => job.depends_on));
  return (
    <section
      aria-label="Board"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
      tabIndex={0}
      className="relative flex min-h-0 flex-1 gap-3 p-4 pt-3 -outline-offset-2 max-md:flex-col md:overflow-x-auto md:px-5"
    >
      {ALL_JOB_STATUSES.map((status) => (
        <JobColumn key={status} {...{ status, filter, awaited, dragged, onOpen }} onDrop={(job) => move(job, status)} />
      ))}
      {question}
    </section>
  );
}
