import { randomUUID } from "node:crypto";
import { and, eq, lt, lte, sql } from "drizzle-orm";
import type { JobRow, RunRow } from "@/db/schema";
import { jobs, runs } from "@/db/schema";
import { anyOf, idsOf } from "@/db/statements";
import { isUuid, type RunKind, type RunPulse } from "@/lib/contract";
import { requireAccess } from "@/lib/office/core/access/permissions";
import { leaseLost, notFound } from "@/lib/office/core/refusals";
import type { Scope, Tx } from "@/lib/office/core/scope";
import { plusSeconds } from "@/lib/office/core/time";
import type { Timer } from "@/lib/office/core/timer";
import { selectJobs } from "../jobs/job-state";
import { moveJob } from "../jobs/move-job";

/** The column that says when a job's check or its landing fell due. */
const DUE_SINCE = { check: "check_seq", landing: "approved_seq" } as const satisfies Record<RunKind, keyof JobRow>;

export async function beginRun(tx: Tx, sandboxId: string, kind: RunKind, held: JobRow[]): Promise<RunRow> {
  const holds = Object.fromEntries(held.map((job) => [job.id, Number(job[DUE_SINCE[kind]])]));
  const lease_expires_at = plusSeconds(tx.now, tx.office.settings.lease_s);
  const row = {
    id: randomUUID(),
    office_id: tx.office.id,
    sandbox_id: sandboxId,
    kind,
    holder_id: tx.actor.id,
    holds,
    lease_expires_at,
  };
  await tx.db.insert(runs).values(row);
  return row;
}

/** The caller's own run, if its lease still stands. No agent holds one, so none can report its own check. */
export async function findOwnRun(scope: Scope, runId: string): Promise<RunRow> {
  requireAccess(scope, "member", "check or land a job");
  if (!isUuid(runId)) throw notFound("run", runId);
  const [run] = await scope.db.select().from(runs).where(eq(runs.id, runId));
  if (!run) throw leaseLost("This run has ended. Stop working on it, and start the next.");
  if (run.office_id !== scope.office.id || run.holder_id !== scope.actor.id) throw notFound("run", runId);
  return run;
}

/** The jobs for which the run's work is still wanted, in its order. */
export async function jobsHeldBy(scope: Scope, { holds, kind }: RunRow): Promise<JobRow[]> {
  const rows = await selectJobs(scope, anyOf(jobs.id, Object.keys(holds)));
  return rows
    .filter((job) => job[DUE_SINCE[kind]] === holds[job.id])
    .sort((a, b) => Number(holds[a.id]) - Number(holds[b.id]));
}

export async function pulseOf(scope: Scope, run: RunRow): Promise<RunPulse> {
  // A landing that has begun to move the base must be seen through, or nobody would know how it ended.
  const goesOn = (job: JobRow): boolean => scope.office.status === "active" || job.moving_run_id === run.id;
  return {
    lease_expires_at: run.lease_expires_at.toISOString(),
    job_ids: idsOf((await jobsHeldBy(scope, run)).filter(goesOn)),
  };
}

/** The runner reports with a person's token, but what it reports is not that person's doing. */
export async function asOffice(tx: Tx): Promise<Tx> {
  return tx.as(await tx.directory.system(tx.office.id));
}

/** Ends a run. The landings that it still holds go back to the queue, in their places. */
export async function closeRun(tx: Tx, run: RunRow): Promise<void> {
  await tx.db.delete(runs).where(eq(runs.id, run.id));
  for (const job of run.kind === "landing" ? await jobsHeldBy(tx, run) : []) {
    if (job.landing && job.landing.state !== "queued")
      await moveJob(await asOffice(tx), job, "progress", {
        change: { landing: { ...job.landing, state: "queued", detail: null } },
      });
  }
}

export const runLeaseTimer: Timer = {
  pending: sql`select office_id, lease_expires_at from ${runs}`,
  async fire(tx, limit) {
    const lapsed = and(eq(runs.office_id, tx.office.id), lte(runs.lease_expires_at, tx.now));
    for (const run of await tx.db.select().from(runs).where(lapsed).limit(limit)) await closeRun(tx, run);
  },
  async extend(db, officeId, until) {
    await db
      .update(runs)
      .set({ lease_expires_at: until })
      .where(and(eq(runs.office_id, officeId), lt(runs.lease_expires_at, until)));
  },
};
