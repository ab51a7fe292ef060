import type { JobRow, RepositoryRow } from "@/db/schema";
import type { Changes, Job, JobCheck } from "@/lib/contract";
import type { Scope } from "@/lib/office/core/scope";
import { handedInEarly } from "../jobs/handed-in-early";
import { isRunnerOnline, repositoriesOfJobs } from "./repository-state";

const CHECK_REMEDIES: Record<NonNullable<JobCheck["failure"]>, string> = {
  check: "Its check failed. Send it back, or run the check again.",
  conflict: "It conflicts with the base. Send it back, so that its owner merges the base.",
  base: "The base fails the check by itself. Mend the base, then run the check again.",
  error: "Its check could not run. Mend what the log names, then run the check again.",
};

export function hasCommit(
  changes: Changes | null | undefined,
): changes is Changes & { branch: string; commit: string } {
  return Boolean(changes?.branch && changes.commit && changes.files?.length !== 0);
}

/** Why a job in review cannot be landed, with the remedy. */
export function whyNotLandable(job: JobRow, repository: RepositoryRow | undefined): string | null {
  if (!hasCommit(job.changes)) return "It has no commit to land. Mark it done instead.";
  if (!repository)
    return 'No runner has its repository. Give its sandbox a "repo" in the team file and run "crewfloor up", or merge the branch by hand.';
  return repository.cannot_land ?? (job.check?.failure ? CHECK_REMEDIES[job.check.failure] : null);
}

type Obstacles = Pick<Job, "cannot_land" | "waiting_for">;

const STILL_AT_WORK: Obstacles = {
  cannot_land: "It has no commit yet. Wait for its owner's answer.",
  waiting_for: "Its owner is still at work, and has yet to answer.",
};

function isDue(job: JobRow): boolean {
  return job.check?.state === "running" || job.approved_seq !== null;
}

/** What the office knows of each of these jobs' way to the base, beyond the job's own row. */
export async function obstaclesOf(scope: Scope, rows: JobRow[]): Promise<(job: JobRow) => Obstacles> {
  const onTheirWay = rows.filter((job) => hasCommit(job.changes) && (isDue(job) || job.status === "in_review"));
  const found = await repositoriesOfJobs(scope, onTheirWay);
  const early = await handedInEarly(scope, rows);
  return (job) => (early.includes(job.id) ? STILL_AT_WORK : obstaclesIn(scope, job, found.get(job.id)));
}

function obstaclesIn(scope: Scope, job: JobRow, repository: RepositoryRow | undefined): Obstacles {
  const cannot_land = job.status === "in_review" ? whyNotLandable(job, repository) : null;
  if (!isDue(job) || !repository) return { cannot_land, waiting_for: null };
  if (scope.office.status !== "active")
    return { cannot_land, waiting_for: "The office is paused. Resume it to go on." };
  const offline = 'Its runner is offline. Start it with "crewfloor up".';
  return { cannot_land, waiting_for: isRunnerOnline(scope, repository) ? null : offline };
}
