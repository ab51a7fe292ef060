import { type Pages, usePages } from "@/components/page/use-pages";
import { type Handoff, type Job, type JobStatus, LIMITS, OPEN_JOB_STATUSES } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { allOf } from "@/lib/dashboard/queries";

export interface JobWithHandoffs {
  job: Job;
  handoffs: Handoff[];
}

/**
 * A column's jobs, newest first, but with the most urgent of each page of open ones on top. A page costs one more read,
 * for the handoffs of all its jobs.
 */
export function useJobCards(status: JobStatus, owner: string | null): Pages<JobWithHandoffs> {
  const { api, queries } = useOffice();
  return usePages(queries.key("jobs", "column", status, owner), async (cursor) => {
    const page = await api.listJobs({ status, agent: owner ?? undefined, limit: 30, cursor });
    const job_ids = page.data.map(({ id }) => id);
    const all = job_ids.length > 0 ? await allOf(api.listHandoffs({ job_ids, limit: LIMITS.page })) : [];
    const data = page.data.map((job) => ({ job, handoffs: all.filter(({ job_id }) => job_id === job.id) }));
    if (OPEN_JOB_STATUSES.includes(status)) data.sort((a, b) => b.job.priority_level - a.job.priority_level);
    return { ...page, data };
  });
}
