import type { AwaitedMerges, MergeQuery, ReportMerge } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { reading } from "@/lib/office/core/scope";
import { onEventsOfType, waitFor } from "@/lib/office/core/wait-for";
import { write } from "@/lib/office/core/write";
import { awaitedMerges } from "@/lib/office/work/jobs/dependencies/awaited-merges";
import { jobRow } from "@/lib/office/work/jobs/job-state";
import { moveJob } from "@/lib/office/work/jobs/move-job";
import { asOffice } from "@/lib/office/work/landing/run-state";
import { findRepository } from "./start-run";

export async function listAwaitedMerges(ctx: Ctx, sandboxRef: string, { wait_s }: MergeQuery): Promise<AwaitedMerges> {
  const repository = await findRepository(reading(ctx), sandboxRef);
  const data = await waitFor(ctx, {
    seconds: wait_s,
    ...onEventsOfType("job_created", "job_updated"),
    async look() {
      const found = await awaitedMerges(reading(ctx), repository);
      return found.length > 0 ? { found } : { retryAt: null };
    },
  });
  return { data: data ?? [] };
}

/** A report on a job that is no longer awaited, or on an earlier commit of it, changes nothing. */
export function reportMerge(ctx: Ctx, sandboxRef: string, { job_id, commit }: ReportMerge): Promise<AwaitedMerges> {
  return write(ctx, async (tx) => {
    const awaited = await awaitedMerges(tx, await findRepository(tx, sandboxRef));
    const merged = awaited.find((each) => each.job_id === job_id && each.commit === commit);
    if (merged)
      await moveJob(await asOffice(tx), await jobRow(tx, job_id), "merge", { change: { merged_commit: commit } });
    return { data: awaited.filter((each) => each !== merged) };
  });
}
