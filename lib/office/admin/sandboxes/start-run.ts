import type { RepositoryRow } from "@/db/schema";
import type { Run, StartRun } from "@/lib/contract";
import { enterOffice } from "@/lib/office/core/access/enter-office";
import { requireAccess, requireManager } from "@/lib/office/core/access/permissions";
import type { Ctx } from "@/lib/office/core/context";
import { presenceIntervalMs } from "@/lib/office/core/members/presence";
import { conflict } from "@/lib/office/core/refusals";
import type { Scope } from "@/lib/office/core/scope";
import { reading } from "@/lib/office/core/scope";
import { plusSeconds } from "@/lib/office/core/time";
import { onEventsOfType, waitFor } from "@/lib/office/core/wait-for";
import { requireUnarchived, write } from "@/lib/office/core/write";
import { requireListener } from "@/lib/office/mail/inbox/mail-wait";
import { jobsForRun, runView } from "@/lib/office/work/landing/next-run";
import { markRunnerSeen, repositoryOf } from "@/lib/office/work/landing/repository-state";
import { beginRun } from "@/lib/office/work/landing/run-state";
import { findSandbox } from "./find-sandbox";

/** A run that ends logs nothing, so a runner that waits behind one looks again this often. */
const LOOK_AGAIN_S = 5;

export async function startRun(ctx: Ctx, sandboxRef: string, { kind, wait_s }: StartRun): Promise<Run | null> {
  requireUnarchived(ctx);
  const run = await waitFor(ctx, {
    seconds: wait_s,
    ...onEventsOfType("job_updated", "office_updated"),
    async look() {
      // An empty poll takes no lock.
      const scope = reading(await enterOffice(ctx, ctx.office.id));
      const repository = await findRepository(scope, sandboxRef);
      await markRunnerSeen(scope, repository.sandbox_id);
      const retryAt = plusSeconds(scope.now, Math.min(LOOK_AGAIN_S, presenceIntervalMs(scope.office.settings) / 1000));
      if ((await jobsForRun(scope, repository, kind)).length === 0) return { retryAt };
      return write(ctx, async (tx) => {
        const held = await jobsForRun(tx, await findRepository(tx, sandboxRef), kind);
        if (held.length === 0) return { retryAt };
        const found = await runView(tx, await beginRun(tx, repository.sandbox_id, kind, held), held);
        requireListener(ctx);
        return { found };
      });
    },
  });
  return run ?? null;
}

export async function findRepository(scope: Scope, sandboxRef: string): Promise<RepositoryRow> {
  requireAccess(scope, "member", "check or land a job");
  const sandbox = await findSandbox(scope, sandboxRef);
  requireManager(scope, sandbox, "check or land this sandbox's jobs");
  const repository = await repositoryOf(scope, sandbox.id);
  if (!repository) throw conflict("This sandbox has no repository. Describe it first, with PUT on its repository.");
  return repository;
}
