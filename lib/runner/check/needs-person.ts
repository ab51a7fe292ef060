import { realpath } from "node:fs/promises";
import { relative } from "node:path";
import { cleanText, clip, type PersonReason } from "@/lib/contract";
import type { Mirror } from "../git/mirror";
import { gitlinksOf, listTree } from "../git/objects";
import { isInside } from "../sandbox/place";
import type { Team } from "../team/read-team";
import { DEFAULT_TEAM_FILE } from "../team/team-file-name";
import type { TeamSandbox } from "../team/team-schema";
import { filesWithAddedSecrets } from "./added-secrets";
import type { JobWork } from "./job-work";

/** Only the server knows where a job came from. */
export type CommitReason = PersonReason & { reason: Exclude<PersonReason["reason"], "trigger"> };

const LISTED_PATHS = 100;

/** As in `.gitignore`, a pattern with no slash before its end matches at any depth, and a folder covers all in it. */
function pathspecsOf(pattern: string): string[] {
  const name = pattern.replace(/\/$/, "");
  const glob = name.includes("/") ? name.replace(/^\.?\//, "") : `**/${name}`;
  // Some file systems take two names that differ only in case for one.
  return [glob, `${glob}/**`].map((each) => `:(glob,icase)${each}`);
}

async function protectedPathspecs(team: Team, sandbox: TeamSandbox & { repo: string }): Promise<string[]> {
  const repo = await realpath(sandbox.repo);
  const teamFile = isInside(team.file, repo) ? [`:(literal,icase)${relative(repo, team.file)}`] : [];
  return [...teamFile, ...[DEFAULT_TEAM_FILE, ...(sandbox.land?.protect ?? [])].flatMap(pathspecsOf)];
}

/** The submodules that keep changes which were made for this job, and which its commit cannot hold. */
async function submodulesWithKeptWork(mirror: Mirror, { fork, kept }: JobWork): Promise<string[]> {
  const paths: string[] = [];
  for (const path of gitlinksOf(await listTree(mirror.git, fork)).keys()) {
    const refs = await (await mirror.submodule(path))?.user.refs(kept);
    if (refs?.size) paths.push(path);
  }
  return paths;
}

/** Why the change from `fork` to `commit` may land only by a person's click. */
export async function reasonsForPerson(
  mirror: Mirror,
  work: JobWork,
  team: Team,
  sandbox: TeamSandbox & { repo: string },
): Promise<CommitReason[]> {
  const { git } = mirror;
  const { fork, commit } = work;
  const changed = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", fork, commit];
  const guarded = await git.records(...changed, "--", ...(await protectedPathspecs(team, sandbox)));
  const secrets = await filesWithAddedSecrets(git, fork, commit);
  // A command may publish the whole branch, with a secret that a later commit took out again.
  const history = sandbox.land?.command
    ? await git.lines("rev-list", "--no-merges", "--parents", `${fork}..${commit}`)
    : [];
  for (const line of history) {
    const [each = "", parent = fork] = line.split(" ");
    secrets.push(...(await filesWithAddedSecrets(git, parent, each)));
  }
  const reason = (name: CommitReason["reason"], paths: string[]): CommitReason[] => {
    const shown = [...new Set(paths)].slice(0, LISTED_PATHS).map((path) => clip(cleanText(path), 1000));
    return shown.length > 0 ? [{ reason: name, paths: shown }] : [];
  };
  return [
    ...reason("protected_path", guarded),
    ...reason("secret", secrets),
    ...reason("left_out", await submodulesWithKeptWork(mirror, work)),
  ];
}
