import type { OfficeClient } from "@/lib/client";
import { type ClosedJobStatus, CrewfloorError, type Job } from "@/lib/contract";
import { awaitsAnswer, ownerOf } from "./job-table";
import { cautionsOf } from "./show";

/** What a decision did, for a person and for `--json`. */
export interface Decided<Result = unknown> {
  result: Result;
  said: string;
  /** What the person may not expect. */
  remarks?: (string | false | null | undefined)[];
}

/** The job as it is now. Its `version` goes with the decision, so it is the one that the caller saw, if they name that. */
export async function jobToDecide(office: OfficeClient, ref: string, expectedVersion?: number): Promise<Job> {
  const job = await office.getJob(ref);
  return { ...job, version: expectedVersion ?? job.version };
}

export async function landJob(office: OfficeClient, job: Job, reviewed?: string): Promise<Decided<Job>> {
  // A script's unset variable must not approve whatever is there.
  if (reviewed === "") throw new CrewfloorError("invalid_request", "The commit is empty, so nothing was approved.");
  const commit = reviewed ?? job.changes?.commit;
  if (!commit) {
    const isUnderWay = job.status === "ready" || job.status === "processing" || awaitsAnswer(job);
    const remedy = isUnderWay ? 'Wait for it with "crewfloor job wait' : 'Close it with "crewfloor job done';
    throw new CrewfloorError("conflict", `Job ${job.number} has no commit to land. ${remedy} ${job.number}".`);
  }
  const result = await office.landJob(job.id, { commit, expected_version: job.version });
  const { number, landing, waiting_for } = result;
  const fate = landing?.state === "landed" ? "It has landed." : "It is queued to land.";
  const said = `Approved commit ${landing?.commit ?? commit} of job ${number}. ${fate}`;
  return {
    result,
    said,
    remarks: [...cautionsOf(result), waiting_for, landing?.state === "waiting" && landing.detail],
  };
}

export async function sendJobBack(office: OfficeClient, job: Job, note: string): Promise<Decided<Job>> {
  if (!note.trim()) throw new CrewfloorError("invalid_request", "The note is empty. Say what is to change.");
  const result = await office.sendBackJob(job.id, { note, expected_version: job.version });
  const owner = ownerOf(result);
  const remarks = [
    job.landing?.state === "landed" && "It had landed, and that work stays in the base.",
    !owner && `Nobody has it. Give it to someone with "crewfloor job assign ${job.number} AGENT".`,
  ];
  return { result, said: `Sent job ${job.number} back${owner && ` to ${owner}`}.`, remarks };
}

export async function closeJob(
  office: OfficeClient,
  job: Job,
  status: ClosedJobStatus,
  note: string,
): Promise<Decided<Job>> {
  const result = await office.updateJob(job.id, { status, note: note || undefined, expected_version: job.version });
  const unmerged = status === "done" && result.landing?.state !== "landed" && result.changes?.branch;
  return {
    result,
    said: status === "cancelled" ? `Cancelled job ${job.number}.` : `Marked job ${job.number} ${status}.`,
    remarks: [unmerged && `Nothing was merged. Its work stays on ${unmerged}.`],
  };
}

export async function assignJob(office: OfficeClient, job: Job, to: string): Promise<Decided<Job>> {
  const result = await office.updateJob(job.id, { agent_id: to, expected_version: job.version });
  return { result, said: `Gave job ${job.number} to ${ownerOf(result)}.` };
}
