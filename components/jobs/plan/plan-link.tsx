import { useQuery } from "@tanstack/react-query";
import { Workflow } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Job } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";

function showsItsPlan({ plan_id, depends_on }: Job): boolean {
  return plan_id !== null || depends_on.length > 0;
}

/** A job does not say which others depend on it, so the server is asked. */
export function useIsAwaited(job: Job): boolean {
  const { api, queries } = useOffice();
  const read = async (): Promise<boolean> => (await api.listJobs({ linked_to: job.id, limit: 1 })).total > 1;
  return useQuery({ ...queries.of("jobs", ["awaited", job.id], read), enabled: !showsItsPlan(job) }).data ?? false;
}

/** The way to a job's plan, if it is part of one. `awaited` says that another job depends on it. */
export function PlanLink({ job, awaited }: { job: Job; awaited: boolean }): ReactNode {
  const { path } = useOffice();
  if (!awaited && !showsItsPlan(job)) return null;
  return (
    <Link
      prefetch={false}
      draggable={false}
      href={`${path}/jobs/${job.number}/plan`}
      className="relative -my-1 inline-flex h-6 shrink-0 items-center gap-1 rounded font-medium hover:text-ink"
    >
      <Workflow className="size-3.5" />
      Plan
    </Link>
  );
}
