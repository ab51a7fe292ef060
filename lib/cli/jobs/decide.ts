import type { OfficeClient } from "@/lib/client";
import { type ClosedJobStatus, CrewfloorError, type Job } from "@/lib/contract";
import { connect } from "../client/connect";
import { readText } from "../client/read-text";
import { oneLine, print, printJson, remark } from "../terminal";
import { assignJob, closeJob, type Decided, jobToDecide, landJob, sendJobBack } from "./decisions";
import { type JobFlags, jobRef } from "./find-jobs";
import { waitForLanding } from "./wait";

export interface DecisionFlags extends JobFlags {
  expectedVersion?: number;
}

export function report({ result, said, remarks = [] }: Decided, { json }: JobFlags): void {
  if (json) printJson(result);
  else print(oneLine(said));
  for (const line of remarks) if (line) remark(oneLine(line));
}

async function open(name: string, flags: DecisionFlags): Promise<[OfficeClient, Job]> {
  const { office } = await connect(flags);
  return [office, await jobToDecide(office, jobRef(name), flags.expectedVersion)];
}

export async function land(name: string, flags: DecisionFlags & { commit?: string; wait?: boolean }): Promise<void> {
  const [office, job] = await open(name, flags);
  const decided = await landJob(office, job, flags.commit);
  // With --json there is one job to print, which is the one at the end of the wait.
  if (!(flags.wait && flags.json)) report(decided, flags);
  if (flags.wait) await waitForLanding(office, decided.result, flags);
}

// A note may take minutes to type, so the job is read before it: a change meanwhile is then refused.
export async function sendBack(name: string, words: string[], flags: DecisionFlags): Promise<void> {
  report(await sendJobBack(...(await open(name, flags)), await readText(words)), flags);
}

export async function close(
  name: string,
  status: ClosedJobStatus,
  words: string[],
  flags: DecisionFlags,
): Promise<void> {
  if (words.length > 0 && words.every((word) => /^#?\d+,?$/.test(word))) {
    const cause = `This closes one job, and "${words.join(" ")}" would only be its note, so nothing was done`;
    throw new CrewfloorError("invalid_request", `${cause}. Run it once for each job.`);
  }
  report(await closeJob(...(await open(name, flags)), status, await readText(words)), flags);
}

export async function assign(name: string, to: string, flags: DecisionFlags): Promise<void> {
  report(await assignJob(...(await open(name, flags)), to), flags);
}
