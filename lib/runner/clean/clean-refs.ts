import { type Branch, HEADS } from "../git/branch";
import type { Git } from "../git/git";
import { APART } from "../git/keep";
import { AGENTS_DOMAIN } from "../git/local-git";
import { isMergedInto } from "../git/merge";
import type { Leftover } from "./leftover";

export interface ClosedJob {
  number: number;
  branch: Branch;
  /** The number of an open job that still needs its work. */
  awaitedBy: number | undefined;
}

/** The job's branches, each with the commit at which the runner left it. */
function headsOf(branch: Branch, refs: Map<string, string>): Map<string, string | undefined> {
  const heads = new Map([[branch.head, refs.get(branch.published)]]);
  const records = `${branch.kept}/${APART}`;
  for (const [ref, commit] of refs)
    if (ref.startsWith(`${records}/`)) heads.set(HEADS + ref.slice(records.length), commit);
  return heads;
}

/** Once an agent has gone on from the user's commits, only their authors tell them from its own. */
async function hasUsersCommits(user: Git, commit: string, bases: (string | undefined)[]): Promise<boolean> {
  const beyond = bases.flatMap((base) => (base ? [`^${base}`] : []));
  const authors = await user.lines("rev-list", "--no-commit-header", "--format=%ae", commit, ...beyond);
  return authors.some((address) => !address.endsWith(AGENTS_DOMAIN));
}

/** Lists a closed job's branches and kept refs, and with `remove` deletes them, here and in the sandboxes' mirrors. */
export async function cleanRefs(
  { user, mirrors, base }: { user: Git; mirrors: Git[]; base: string | undefined },
  { number, branch, awaitedBy }: ClosedJob,
  remove: boolean,
): Promise<Leftover[]> {
  const records = await user.refs(branch.latest, branch.published, branch.fork, branch.kept);
  const heads = headsOf(branch, records);
  const common = { job: number, repo: user.directory };
  const needed = awaitedBy === undefined ? null : `job ${awaitedBy} waits for it`;
  const found: Leftover[] = [];
  for (const [head, left] of heads) {
    const [commit, worktree] = (await user.run("for-each-ref", "--format=%(objectname)%00%(worktreepath)", head)).split(
      "\0",
    );
    if (!commit) continue;
    const name = head.slice("refs/heads/".length);
    const merged = base !== undefined && (await isMergedInto(user, commit, base));
    const yours =
      !merged && (commit !== left || (await hasUsersCommits(user, commit, [base, records.get(branch.fork)])));
    let spared_because: string | null = null;
    if (worktree) spared_because = "it is checked out";
    else if (yours) spared_because = "it has commits of yours";
    else if (needed) spared_because = needed;
    else if (remove) {
      // Git also refuses a branch that is being rebased.
      const { code, stderr } = await user.attempt(["branch", "--delete", "--force", "--", name]);
      if (code !== 0) spared_because = stderr.trim();
    }
    found.push({ kind: "branch", name, ...common, commit, merged, spared_because });
  }

  const spared_because = found.some((item) => item.spared_because) ? "a branch of its job stays" : needed;
  for (const [name, commit] of records) {
    const onNoBranch = name === branch.latest && !found.some((item) => item.commit === commit);
    const kept = name.startsWith(`${branch.kept}/`) && !name.startsWith(`${branch.kept}/${APART}/`);
    if (kept || onNoBranch) found.push({ kind: "kept_ref", name, ...common, commit, merged: null, spared_because });
  }
  if (!remove || spared_because) return found;

  await user.updateRefs([...records].map(([ref, commit]) => `delete ${ref} ${commit}`));
  for (const mirror of mirrors) {
    await mirror.updateRefs(
      [...(await mirror.refs(...heads.keys(), branch.kept)).keys()].map((ref) => `delete ${ref}`),
    );
  }
  return found;
}
