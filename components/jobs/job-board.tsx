import type { ReactNode } from "react";
import { ErrorState } from "@/components/ui/states";
import { JobStatus } from "@/lib/contract";
import { JobColumn } from "./job-column";
import { useJobCards } from "./use-job-cards";

export function JobBoard({ owner, onOpen }: { owner: string | null; onOpen(jobId: string): void }): ReactNode {
  // The first column's own read. What fails it fails the others, and is said once; they read again when they return.
  const { data, error, refetch } = useJobCards("ready", owner);
  if (error && !data) return <ErrorState error={error} retry={refetch} />;
  return (
    <section
      aria-label="Board"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
      tabIndex={0}
      className="relative flex min-h-0 flex-1 gap-3 p-4 -outline-offset-2 max-md:flex-col md:overflow-x-auto md:px-5"
    >
      {JobStatus.options.map((status) => (
        <JobColumn key={status} status={status} owner={owner} onOpen={onOpen} />
      ))}
    </section>
  );
}
