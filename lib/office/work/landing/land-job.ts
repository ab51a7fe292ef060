import { CrewfloorError, type Job, type JobRef, type LandJob } from "@/lib/contract";
import { requireAccess } from "@/lib/office/core/access/permissions";
import type { Ctx } from "@/lib/office/core/context";
import { conflict } from "@/lib/office/core/refusals";
import { write } from "@/lib/office/core/write";
import { pendingHandoffOf } from "../handoffs/handoff-state";
import { findJob, hasLanded } from "../jobs/job-state";
import { jobView } from "../jobs/job-view";
import { moveJobAsActor } from "../jobs/move-job";
import { requireVersion } from "../jobs/require-version";
import { approval, checkDue, NO_APPROVAL } from "./commit-state";
import { hasCommit, whyNotLandable } from "./obstacles";
import { repositoryOfJob } from "./repository-state";

export function landJob(ctx: Ctx, jobRef: JobRef, { commit, note, expected_version }: LandJob): Promise<Job> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "reviewer", "land a job");
    const job = await findJob(tx, jobRef);
    const present = job.changes?.commit;
    if (present && !present.startsWith(commit)) {
      const message = "This job's work has changed since you reviewed it, so nothing was approved. Review it again.";
      throw new CrewfloorError("stale_commit", message, { commit: present });
    }
    if (job.landing && job.landing.state !== "failed") return jobView(tx, job);
    await requireVersion(tx, job, expected_version);
    if (job.status !== "in_review") throw conflict(`This job is ${job.status}, and only a job in review can land.`);
    const repository = await repositoryOfJob(tx, job);
    const obstacle = whyNotLandable(job, repository);
    if (obstacle || !repository || !present) throw conflict(`This job cannot land. ${obstacle}`);
    if (await pendingHandoffOf(tx, job)) throw conflict("This job has a pending handoff. Decide that first.");
    const unread = !job.verified && job.check_seq === null && checkDue(tx, repository, present);
    const change = { ...unread, ...approval(tx, present, tx.actor.id), fix_rounds: 0, note };
    return jobView(tx, await moveJobAsActor(tx, job, ["approve"], { change }));
  });
}

export function withdrawLanding(ctx: Ctx, jobRef: JobRef): Promise<Job> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "reviewer", "withdraw an approval");
    const job = await findJob(tx, jobRef);
    if (hasLanded(job)) throw conflict("This job has landed already. Revert its commit to undo that.");
    if (!job.landing || job.status !== "in_review") return jobView(tx, job);
    return jobView(tx, await moveJobAsActor(tx, job, ["withdraw"], { change: NO_APPROVAL }));
  });
}

export function recheckJob(ctx: Ctx, jobRef: JobRef): Promise<Job> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "reviewer", "run a job's check");
    const job = await findJob(tx, jobRef);
    if (job.check_seq !== null) return jobView(tx, job);
    if (job.approved_seq !== null) throw conflict("This job is checked again as it lands.");
    const repository = await repositoryOfJob(tx, job);
    if (!repository || !hasCommit(job.changes))
      throw conflict(`This job cannot be checked. ${whyNotLandable(job, repository)}`);
    const change = { ...NO_APPROVAL, ...checkDue(tx, repository, job.changes.commit) };
    return jobView(tx, await moveJobAsActor(tx, job, ["recheck"], { change }));
  });
}
