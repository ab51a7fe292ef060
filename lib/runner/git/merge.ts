import { failureOf, type Git } from "./git";

/** How many of the base's commits are tried as the one that squashed a branch. */
const SQUASH_CANDIDATES = 50;

/** Merges two commits with no working tree. Gives the tree, or nothing if they conflict or share no history. */
async function mergedTree(git: Git, ours: string, theirs: string): Promise<string | undefined> {
  if (!(await git.ask("merge-base", ours, theirs))) return undefined;
  const { stdout, ...ended } = await git.attempt(["merge-tree", "--write-tree", "--no-messages", ours, theirs]);
  if (ended.code === 0) return stdout;
  if (ended.code === 1) return undefined;
  throw failureOf("git merge-tree", ended);
}

export function treeOf(git: Git, commit: string): Promise<string> {
  return git.run("rev-parse", `${commit}^{tree}`);
}

/** A commit that holds both, which is one of them where that is enough. Nothing, if they conflict. */
export async function merge(git: Git, ours: string, theirs: string, message: string): Promise<string | undefined> {
  if (await git.isAncestor(theirs, ours)) return ours;
  if (await git.isAncestor(ours, theirs)) return theirs;
  const tree = await mergedTree(git, ours, theirs);
  return tree && git.commitTree(tree, [ours, theirs], message);
}

/** Applies the change between two commits on top of a third, as one commit. Nothing, if that conflicts. */
export async function replay(
  git: Git,
  { from, to, onto }: { from: string; to: string; onto: string },
  message: string,
): Promise<string | undefined> {
  // Before git 2.40, `merge-tree` cannot be told its base, so it gets a small history in which `from` is the base.
  const root = await git.commitTree(`${from}^{tree}`, [], message);
  const side = (commit: string): Promise<string> => git.commitTree(`${commit}^{tree}`, [root], message);
  const tree = await mergedTree(git, await side(onto), await side(to));
  if (!tree) return undefined;
  return tree === (await treeOf(git, onto)) ? onto : git.commitTree(tree, [onto], message);
}

/** Whether `base` has had all of a commit's change, by a merge, a rebase or a squash, even if it has altered it since. */
export async function isMergedInto(git: Git, commit: string, base: string): Promise<boolean> {
  const fork = await git.ask("merge-base", commit, base);
  if (fork === commit) return true;
  if (!fork || fork === base) return false;
  const [path] = await git.records("diff-tree", "-r", "-z", "--name-only", fork, commit);
  const touching = path
    ? await git.lines("--literal-pathspecs", "rev-list", "--reverse", `${fork}..${base}`, "--", path)
    : [];
  for (const candidate of new Set([base, ...touching.slice(0, SQUASH_CANDIDATES)])) {
    // A partial clone may lack the files of an old commit, which then proves nothing.
    const tree = await mergedTree(git, candidate, commit).catch(() => undefined);
    if (tree === (await treeOf(git, candidate))) return true;
  }
  return false;
}
