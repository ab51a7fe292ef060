import type { Git } from "./git";

export function branchOf(sandbox: string): string {
  return `crewfloor/${sandbox}`;
}

/**
 * Always holds a sandbox's latest work, even while its branch cannot be moved. Without `latest/`, git would take the
 * branch's own name to mean this ref.
 */
export function privateRefOf(sandbox: string): string {
  return `refs/crewfloor/latest/${sandbox}`;
}

/**
 * Brings a sandbox's bundle into the user's repository and points its branch at it. The branch is left alone, and
 * a sentence is returned that says so, if it is checked out or holds commits of the user's own.
 */
export async function publishBranch(repo: Git, sandbox: string, bundle: string | null): Promise<string | undefined> {
  const [branch, ref] = [branchOf(sandbox), privateRefOf(sandbox)];
  const before = await repo.commitOf(ref);
  if (bundle) await repo.fetch(bundle, "HEAD", ref);
  const [latest, tip] = await Promise.all([repo.commitOf(ref), repo.commitOf(`refs/heads/${branch}`)]);
  // A branch that the user deleted comes back only with new work.
  if (!latest || tip === latest || (!tip && !bundle)) return undefined;
  try {
    if (tip && tip !== before && !(await repo.isAncestor(tip, latest))) throw new Error("it has commits of yours");
    await repo.run("branch", "--force", "--no-track", "--", branch, latest);
    return undefined;
  } catch (error) {
    const cause = (error as Error).message.replace(/^fatal: /, "");
    return bundle ? `The branch ${branch} was not moved: ${cause}. The new work is at ${ref}.` : undefined;
  }
}
