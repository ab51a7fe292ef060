import { setTimeout as sleep } from "node:timers/promises";
import { tempDir } from "@/e2e/fixtures/command-line";
import { LandingTeam } from "@/e2e/fixtures/landing-team";
import type { Job } from "@/lib/contract";
import { trialPlace } from "@/lib/runner/sandbox/check-sandbox";
import type { Place } from "@/lib/runner/sandbox/place";
import { runToEnd } from "@/lib/runner/sandbox/run-to-end";
import { compare, elapsedMs, type Figure, median, requireCount, rounded, spread } from "../sampling";
import { content, type Stage } from "../stage";

const [FILES, FOLDERS] = [10_000, 500];

/** Long enough for the runner to have finished with the last job, and to be waiting for the next. */
const REST_MS = 1000;

/** Its first act is to note the time. Then it changes twenty files. */
const AGENT = {
  handle: "dev",
  adapter: "command",
  command: 'date +%s%3N > started; for file in src/0/*; do cat started >> "$file"; done; echo Done.',
};

function emptyLaunchMs(place: Place): Promise<number> {
  return elapsedMs(async () => requireCount("The exit code of true", (await runToEnd(place, ["true"])).code ?? -1, 0));
}

async function doJob(team: LandingTeam): Promise<{ job: Job; waitedMs: number }> {
  const createdAt = Date.now();
  let job = await team.lead.createJob({ title: "Note the time", agent_id: "dev" });
  // Seldom, because each look takes from the processes that are being timed.
  while (job.status !== "in_review") job = await sleep(REST_MS).then(() => team.lead.getJob(job.id));
  return { job, waitedMs: Number(await team.git("show", `${job.changes?.commit}:started`)) - createdAt };
}

/** Every other job is landed, so the next one starts from a base that the runner's mirror has not seen. */
export async function* jobStart(stage: Stage): AsyncGenerator<Figure> {
  const { server } = await stage.start("PGlite");
  const team = new LandingTeam(server, (await server.client.createOffice({ name: "start" })).slug);
  const files = Array.from({ length: FILES }, (_, i) => [`src/${i % FOLDERS}/${i}.txt`, content()]);
  await team.create(Object.fromEntries(files), { primary: AGENT });
  const empty = trialPlace(tempDir(), [], { PATH: "/usr/bin:/bin" });
  const began = performance.now();
  const runner = await team.startRunner();
  const readyMs = performance.now() - began;
  try {
    await sleep(REST_MS);
    const first = await doJob(team);
    await sleep(REST_MS);
    let rounds = 0;
    const nextJob = async (): Promise<number> => {
      const { job, waitedMs } = await doJob(team);
      if (rounds++ % 2 === 0) await team.each([await team.approve(job)], ({ status }) => status === "done");
      await sleep(REST_MS);
      return waitedMs;
    };
    const { ours, theirs, ratios } = await compare(nextJob, () => emptyLaunchMs(empty));
    requireCount("Commits on main", Number(await team.git("rev-list", "--count", "main")), 1 + Math.ceil(rounds / 2));
    yield {
      measure: "From creating a job to its agent's process running, with 10,000 files, to launching one empty sandbox",
      value: spread(ratios, "×"),
      detail: `${spread(ours, " ms")} to ${spread(theirs, " ms")}; the first job took ${rounded(first.waitedMs)} ms, after ${rounded(readyMs / 1000)} s for the runner to start and make its clone`,
      target: { wording: "at most 1.5", met: median(ratios) <= 1.5 },
    };
  } finally {
    await runner.stop();
  }
}
