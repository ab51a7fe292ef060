import type { StartedTurn, TurnJob } from "@/lib/contract";
import { jobBranches } from "../git/branch";
import type { Mirror } from "../git/mirror";
import { readBranch } from "../git/publish";
import { gatherSource } from "../git/source";
import { type Furnishing, furnish } from "./furnish";
import type { Site } from "./site";
import type { Saved, Visit } from "./workspace";

/** The commit that the request names, if that is on the job's branch, or else the branch's newest. */
async function commitToReview(mirror: Mirror, turn: StartedTurn, job: TurnJob): Promise<string | undefined> {
  const [branch] = await jobBranches(mirror.user, job.id);
  const newest = branch && (await readBranch(mirror, branch)).current;
  if (!branch || !newest) return undefined;
  const named = turn.messages.find(({ id }) => id === turn.request_id)?.context?.changes?.commit ?? "";
  const known = /^[0-9a-f]{40,64}$/.test(named) && (await mirror.git.commitOf(named));
  const commit = known && (await mirror.git.isAncestor(named, newest)) ? named : newest;
  await mirror.show(new Map([[branch.head, newest]]));
  return commit;
}

/** Puts a job's commit in a reviewer's directory. The directory is not marked as holding work, so none is ever saved. */
export async function visitToReview(
  site: Site,
  turn: StartedTurn,
  job: TurnJob,
  signal: AbortSignal,
): Promise<Omit<Visit, "leave">> {
  const plan = (): Promise<Furnishing & { commit: string | undefined }> =>
    site.repository.use(signal, async (mirror, base) => {
      const commit = await commitToReview(mirror, turn, job);
      await mirror.fill(base.commit);
      return { commit, base, source: await gatherSource(mirror, commit ?? base.commit), head: undefined };
    });
  const { commit, failure } = await furnish(site, plan, signal);
  const where = commit
    ? `You are at ${commit}, the commit of job ${job.number}. \`git diff origin/base...HEAD\` shows what it changes.`
    : `Job ${job.number} is in another repository than yours, so you have only its diff.`;
  const setup = failure && `The sandbox's setup failed here. As a JSON string, it said: ${JSON.stringify(failure)}`;
  const section = ["## Your working directory", where, "Whatever you change in this turn is thrown away.", setup];
  const nothing = async (): Promise<Saved> => ({ notes: [], untold: [] });
  return {
    briefing: [section.filter(Boolean).join("\n\n")],
    saveIfSound: nothing,
    save: nothing,
    told: async () => {},
  };
}
