import type { JobRow } from "@/db/schema";
import type { Scope } from "@/lib/office/core/scope";
import { requestOwed } from "@/lib/office/mail/requests/request-state";
import type { WorkReport } from "./attempts";
import { hasChanges } from "./attempts";
import { hasDependents } from "./dependencies/dependency-state";
import { hasLanded } from "./job-state";
import type { Guard } from "./transitions";

/** Whether only a person may close a job: a person asked for it, it has changes, or other jobs would start on its word. */
async function needsReview(scope: Scope, job: JobRow, report: WorkReport | undefined): Promise<boolean> {
  if (scope.office.settings.job_review === "owner") return false;
  for (const id of [job.created_by, job.giver_id]) if ((await scope.directory.member(id)).kind !== "agent") return true;
  return Boolean(report?.changes) || (await hasChanges(scope, job)) || hasDependents(scope, job);
}

/** The guards that hold for a job. All but `unblocked` and `unlanded` bind agents alone, and never hold when a person acts. */
export async function guardsOf(scope: Scope, job: JobRow, report: WorkReport | undefined): Promise<Guard[]> {
  const guards: Guard[] = job.blocked ? [] : ["unblocked"];
  if (!hasLanded(job)) guards.push("unlanded");
  if (scope.actor.kind !== "agent") return guards;
  if (await needsReview(scope, job, report)) guards.push("needs_review");
  if (!job.request_id || (await requestOwed(scope, scope.actor.id, job.request_id))?.open !== false)
    guards.push("still_working");
  if (job.closed_by && (await scope.directory.member(job.closed_by)).kind === "agent") guards.push("closed_by_agent");
  return guards;
}
