import type { OfficeClient } from "@/lib/client";
import { CrewfloorError, isUuid, type Job, type JobStatus, LIMITS, OPEN_JOB_STATUSES } from "@/lib/contract";
import type { ServerFlags } from "../find-server";

export interface JobFlags extends ServerFlags {
  json?: boolean;
}

/** A job's number or id, from `12`, `#12` or the id. */
export function jobRef(typed: string): string {
  const ref = typed.trim().replace(/^#/, "");
  if (/^\d+$/.test(ref) || isUuid(ref)) return ref;
  throw new CrewfloorError("invalid_request", `"${typed}" is not a job's number. "crewfloor job list" shows them.`);
}

/** All the jobs with these statuses, by number. `undefined` stands for every status. */
export async function findJobs(
  office: OfficeClient,
  statuses: readonly (JobStatus | undefined)[] = OPEN_JOB_STATUSES,
  filter: { agent?: string | undefined; q?: string | undefined; plan?: string | undefined } = {},
): Promise<Job[]> {
  // Statuses are read in the order in which a job passes them, so one that moves on meanwhile is read twice, not missed.
  const found = new Map<string, Job>();
  for (const status of statuses) {
    for await (const job of office.listJobs({ ...filter, status, limit: LIMITS.page })) found.set(job.id, job);
  }
  return [...found.values()].sort((a, b) => a.number - b.number);
}
