import type { JobRow } from "@/db/schema";
import { type Job, type JobStatus, levelOf, type UpdateJob } from "@/lib/contract";
import { requireTrueClaims, requireVoice } from "../access/permissions";
import type { Member } from "../agents/member";
import { cleared } from "../cleared";
import type { Ctx } from "../context";
import { withdrawHandoff } from "../handoffs/cancel-handoff";
import { completeHandoffsOf, pendingHandoffOf } from "../handoffs/handoff-state";
import { conflict, forbidden } from "../refusals";
import type { Tx } from "../scope";
import { write } from "../write";
import { askForJob, withdrawJobRequest } from "./ask-for-job";
import { changeJob, findAssignee, findJob, isOpenJob, jobView } from "./job-state";

export function updateJob(ctx: Ctx, jobId: string, input: UpdateJob): Promise<Job> {
  return write(ctx, async (tx) => {
    requireVoice(tx, "change a job");
    const {
      agent_id: ownerRef,
      priority,
      office_id,
      status: statusGiven,
      clear: _clear,
      ...fields
    } = { ...input, ...cleared(input) };
    requireTrueClaims(tx, { office_id });
    const job = await findJob(tx, jobId);
    const named = ownerRef ? await findAssignee(tx, tx.actor, ownerRef) : undefined;
    const newOwner = named?.id === job.agent_id ? undefined : named;
    const unassigned = ownerRef === null && job.agent_id !== null;
    if (tx.actor.kind === "agent") requireAgentMayChange(tx, job, newOwner, input);

    const givenAway = newOwner !== undefined && newOwner.id !== tx.actor.id;
    const startsOver = givenAway ? isOpenJob(job) : unassigned && job.status === "processing";
    const status = statusGiven ?? (startsOver ? "ready" : job.status);
    const ownerId = unassigned ? null : (newOwner?.id ?? job.agent_id);
    const change: Partial<JobRow> = { ...fields, status, level: levelOf(priority, job.level), agent_id: ownerId };
    await endEarlierWork(tx, job, status, ownerId !== job.agent_id);

    const sentBack = statusGiven === "ready" && (job.status !== "ready" || fields.note !== undefined);
    const owner = newOwner ?? (ownerId ? await tx.directory.member(ownerId) : undefined);
    if (
      owner &&
      owner.id !== tx.actor.id &&
      (sentBack || (givenAway && (status === "ready" || status === "processing")))
    ) {
      if (owner.removed_at)
        throw conflict(`@${owner.handle} has been removed. Give the job to someone else with "agent_id".`);
      change.giver_id = tx.actor.id;
      const because = whyAsked(tx, job, fields.note, givenAway);
      Object.assign(
        change,
        await askForJob(tx, { ...job, ...fields, level: levelOf(priority, job.level), giver_id: tx.actor.id }, owner, {
          because,
        }),
      );
    }
    return jobView(tx, await changeJob(tx, job, change));
  });
}

function requireAgentMayChange({ actor }: Tx, job: JobRow, newOwner: Member | undefined, input: UpdateJob): void {
  if (job.agent_id === actor.id && (newOwner || input.clear?.includes("agent_id")))
    throw forbidden("An agent passes a job on only by a handoff. Request one instead.");
  if ((job.agent_id ?? newOwner?.id) !== actor.id) {
    throw forbidden(
      job.agent_id
        ? "This job is someone else's. Ask its owner for a handoff."
        : 'This job has no owner. Take it first, with "agent_id": "me".',
    );
  }
  if (input.note !== undefined) throw forbidden('"note" is a reviewer\'s. Put your own words in "result".');
  if (!isOpenJob(job) && (newOwner || (input.status ?? job.status) !== job.status)) {
    throw conflict(`This job is ${job.status}. Only a reviewer can open it again.`);
  }
}

/** What closing a job, or taking it from its owner, does to its handoffs and to its request. */
async function endEarlierWork(tx: Tx, job: JobRow, status: JobStatus, reassigned: boolean): Promise<void> {
  const closed = isOpenJob(job) && !isOpenJob({ status });
  if (closed || reassigned) {
    const pending = await pendingHandoffOf(tx, job);
    if (pending) await withdrawHandoff(tx, pending, closed ? `The job is ${status}.` : "The job was reassigned.");
  }
  if (status === "done" || reassigned) await completeHandoffsOf(tx, job);

  // Work in progress may still report on a job that is done or has failed, but none begins on it.
  const neverBegun = closed && job.status === "ready" && job.agent_id !== tx.actor.id;
  if (reassigned || status === "cancelled" || neverBegun) await withdrawJobRequest(tx, job);
}

function whyAsked({ actor }: Tx, job: JobRow, note: string | undefined, givenAway: boolean): string | undefined {
  if (givenAway || job.status === "ready") return note && `Note from @${actor.handle}: ${note}`;
  return `@${actor.handle} sent this job back${note ? `: ${note}` : "."}`;
}
