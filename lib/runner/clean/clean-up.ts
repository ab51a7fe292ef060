import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { OfficeClient } from "@/lib/client";
import { isCrewfloorError, LIMITS, OPEN_JOB_STATUSES } from "@/lib/contract";
import { forgetSessions } from "../adapters/sessions";
import { jobBranches } from "../git/branch";
import type { Git } from "../git/git";
import { runnerGit, userGit } from "../git/local-git";
import { withLock } from "../git/lock";
import { repositoryLock } from "../git/repository";
import type { Surroundings } from "../sandbox/place-for";
import { cleanDirectories } from "./clean-directories";
import { type ClosedJob, cleanRefs } from "./clean-refs";
import type { Leftover } from "./leftover";

/** For each job that holds up an open one, the number of such a job. */
async function awaitedJobs(office: OfficeClient): Promise<Map<string, number>> {
  const awaited = new Map<string, number>();
  for (const status of OPEN_JOB_STATUSES) {
    for await (const { number, blocked_by } of office.listJobs({ status, limit: LIMITS.page }))
      for (const id of blocked_by) awaited.set(id, number);
  }
  return awaited;
}

/** A job that this office does not know may be open in another, so it is left alone. */
async function closedJobs(user: Git, office: OfficeClient): Promise<ClosedJob[]> {
  const closed: ClosedJob[] = [];
  const awaited = await awaitedJobs(office);
  for (const branch of await jobBranches(user)) {
    const job = await office.getJob(branch.jobId ?? "").catch((error: unknown) => {
      if (!isCrewfloorError(error) || error.code !== "not_found") throw error;
    });
    if (job && !OPEN_JOB_STATUSES.includes(job.status))
      closed.push({ number: job.number, branch, awaitedBy: awaited.get(job.id) });
  }
  return closed.sort((a, b) => a.number - b.number);
}

/** Lists what closed jobs have left in a team's repositories and data directory, and with `remove` deletes it. */
export async function cleanUp(
  { team, layout, env }: Omit<Surroundings, "serverUrl">,
  office: OfficeClient,
  remove: boolean,
): Promise<Leftover[]> {
  const found = new Map<string, Leftover[]>();
  const closed: ClosedJob[] = [];
  const mirrors = team.sandboxes.map((sandbox) => runnerGit(layout.origin(sandbox), env));
  for (const sandbox of team.sandboxes) {
    if (!sandbox.repo) continue;
    const user = userGit(sandbox.repo, env);
    const lock = await repositoryLock(user, layout);
    if (found.has(lock)) continue;
    const base = await user.commitOf(sandbox.base ?? "HEAD");
    const where = { user, base, mirrors: mirrors.filter(({ directory }) => existsSync(directory)) };
    const items: Leftover[] = [];
    for (const job of await closedJobs(user, office)) {
      items.push(...(await withLock(lock, new AbortController().signal, () => cleanRefs(where, job, remove))));
      if (job.awaitedBy === undefined) closed.push(job);
    }
    found.set(lock, items);
  }
  if (remove) {
    const ids = new Set(closed.map(({ branch }) => branch.jobId ?? ""));
    for (const agent of await readdir(layout.allStates).catch(() => []))
      await forgetSessions(join(layout.allStates, agent), ids);
  }
  return [...[...found.values()].flat(), ...(await cleanDirectories(team, layout, closed, remove))];
}
