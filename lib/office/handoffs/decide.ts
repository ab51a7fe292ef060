import type { HandoffRow, JobRow } from "@/db/schema";
import type { Handoff, HandoffStatus } from "@/lib/contract";
import { canAnswer } from "../agents/member";
import type { Ctx } from "../context";
import { askForJob } from "../jobs/ask-for-job";
import { changeJob } from "../jobs/job-state";
import { conflict } from "../refusals";
import { requestRow } from "../requests/request-state";
import type { Tx } from "../scope";
import { write } from "../write";
import { findHandoff, handoffView } from "./handoff-state";

export interface Verdict {
  /** The status that it moves a handoff from, and those that show it to have been given already. */
  from: HandoffStatus;
  given: HandoffStatus[];
  authorise(tx: Tx, handoff: HandoffRow): void;
  apply(tx: Tx, handoff: HandoffRow): Promise<HandoffRow>;
}

/** The first decision wins. Repeating it changes nothing, and any other is refused. */
export function decide(ctx: Ctx, handoffId: string, { from, given, authorise, apply }: Verdict): Promise<Handoff> {
  return write(ctx, async (tx) => {
    const handoff = await findHandoff(tx, handoffId);
    authorise(tx, handoff);
    if (given.includes(handoff.status)) return handoffView(tx, handoff);
    if (handoff.status !== from) {
      throw conflict(`This handoff is ${handoff.status}, and only one that is ${from} can be ${given[0]}.`, {
        status: handoff.status,
      });
    }
    return handoffView(tx, await apply(tx, handoff));
  });
}

/** Ends a sentence about a decision, with its note if it has one. */
export function noted(note: string | null | undefined): string {
  return note ? `: ${note}` : ".";
}

/** After a handoff has come to nothing: asks the owner for the job again if it had let go of it. Says whether it did. */
export async function returnToOwner(tx: Tx, job: JobRow, because: string): Promise<boolean> {
  const owner = job.agent_id ? await tx.directory.member(job.agent_id) : undefined;
  if (!owner || owner.removed_at || !canAnswer(owner)) return false;
  if (!job.request_id || (await requestRow(tx, job.request_id)).open) return false;
  await changeJob(tx, job, { status: "ready", ...(await askForJob(tx, job, owner, { because })) });
  return true;
}
