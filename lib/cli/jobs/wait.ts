import type { OfficeClient } from "@/lib/client";
import { type Job, OPEN_JOB_STATUSES } from "@/lib/contract";
import { connect } from "../client/connect";
import { CONNECTION_LOST, followOffice } from "../client/follow-office";
import { EXIT } from "../describe-failure";
import { oneLine, print, printJson, remark, startProgress, untilInterrupted } from "../terminal";
import { type JobFlags, jobRef } from "./find-jobs";
import { awaitsAnswer, ownerOf, standingOf } from "./job-table";

interface WaitFlags extends JobFlags {
  closed?: boolean;
  timeout?: number;
}

/** The exit code, once the wait is over. */
type Ending = (job: Job) => number | undefined;

export async function waitForJob(name: string, flags: WaitFlags): Promise<void> {
  const { office } = await connect(flags);
  await waitUntil(office, await office.getJob(jobRef(name)), flags, (job) => {
    const { status } = job;
    if (status === "done" || (status === "in_review" && !flags.closed && !awaitsAnswer(job))) return 0;
    return OPEN_JOB_STATUSES.includes(status) ? undefined : EXIT.unanswered;
  });
}

/** A job that conflicts, or fails beside others, goes back to its owner and loses its approval. */
export function waitForLanding(office: OfficeClient, job: Job, flags: JobFlags): Promise<void> {
  return waitUntil(office, job, flags, ({ status, landing }) => {
    if (landing?.state === "landed") return 0;
    return status === "in_review" && landing && landing.state !== "failed" ? undefined : EXIT.unanswered;
  });
}

async function waitUntil(office: OfficeClient, first: Job, flags: WaitFlags, ending: Ending): Promise<void> {
  let job = first;
  if (ending(job) === undefined) {
    const signal = untilInterrupted(flags.timeout);
    const progress = startProgress();
    progress.show(`Waiting for ${describe(job)}`);
    await followOffice(office, {
      signal,
      concerns: ({ type, data }) => type === "job_updated" && data.id === job.id,
      onLost: () => progress.show(CONNECTION_LOST),
      async look() {
        job = await office.getJob(job.id, { signal, retry: false });
        if (ending(job) !== undefined) return true;
        progress.show(`Waiting for ${describe(job)}`);
        return false;
      },
    }).finally(progress.stop);
  }

  const code = ending(job);
  const landedAs = job.landing?.landed_commit;
  if (flags.json) printJson(job);
  else print(oneLine(`Job ${job.number}: ${standingOf(job)[0]}${landedAs ? ` as ${landedAs}` : ""}.`));
  if (code === undefined) remark(`The job goes on. Wait again with "crewfloor job wait ${job.number}".`);
  else if (code !== 0) remark(`"crewfloor job show ${job.number}" says what happened.`);
  process.exitCode = code ?? EXIT.pending;
}

function describe(job: Job): string {
  const owner = job.status === "in_review" ? "" : ownerOf(job);
  const obstacle = job.waiting_for ?? (job.landing?.state === "waiting" ? job.landing.detail : null);
  return `job ${job.number}: ${standingOf(job)[0]}${owner && `, ${owner}`}${obstacle ? `. ${obstacle.replace(/\.$/, "")}` : ""}`;
}
