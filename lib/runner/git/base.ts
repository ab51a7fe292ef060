import { readFile } from "node:fs/promises";
import type { Git } from "./git";
import { type Mirror, replaceFile } from "./mirror";
import { together } from "./together";

/** What jobs start from, as it is at one moment. */
export interface Base {
  commit: string;
  /** The name of its branch, without a remote's. A tag or a commit has none. */
  branch: string | undefined;
}

/**
 * The base of a sandbox that names none: the branch that is checked out as the runner starts. It does not follow HEAD,
 * or checking out one job to review it would put that job under all the next.
 */
export async function defaultBase(user: Git, file: string): Promise<string> {
  const head = await user.ask("symbolic-ref", "--quiet", "HEAD");
  const reviewing = head
    ? head.startsWith("refs/heads/crewfloor/")
    : (await user.run("for-each-ref", "--count=1", "--points-at=HEAD", "refs/crewfloor/latest")) !== "";
  const earlier = reviewing && (await readFile(file, "utf8").catch(() => undefined));
  if (earlier && (await user.commitOf(earlier))) return earlier;
  if (reviewing) {
    throw new Error(`${user.directory} has an agent's work checked out. Switch back, or set "base" in the team file.`);
  }
  const base = head ?? (await user.run("rev-parse", "HEAD"));
  await replaceFile(file, base);
  return base;
}

/** The short name of the user's own branch that `name` stands for, if it is one. */
export async function localBranchOf(user: Git, name: string): Promise<string | undefined> {
  const ref = name === "HEAD" ? await user.ask("symbolic-ref", "--quiet", "HEAD") : name;
  const branch = ref?.replace(/^refs\/heads\//, "");
  return branch && (await user.refs(`refs/heads/${branch}`)).has(`refs/heads/${branch}`) ? branch : undefined;
}

export async function resolveBase(user: Git, name: string): Promise<Base> {
  // Left to itself, git would prefer a tag of the same name.
  const local = await user.commitOf(`refs/heads/${name}`);
  if (local && name !== "HEAD") return { commit: local, branch: name };
  const commit = await user.commitOf(name);
  if (!commit) throw new Error(`${user.directory} no longer has "${name}". Set "base" in the team file, and restart.`);
  const ref = await user.run("rev-parse", "--symbolic-full-name", "--verify", "--end-of-options", name);
  return { commit, branch: /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/.exec(ref)?.[1] };
}

/** Brings the base and the user's tags into the mirror. */
export async function refreshBase(mirror: Mirror, name: string): Promise<Base> {
  const { user, git } = mirror;
  const [base, refs, own] = await together(resolveBase(user, name), user.refs("refs/tags"), git.refs());
  refs.set("refs/heads/base", base.commit);
  if (base.branch && !base.branch.startsWith("base/")) refs.set(`refs/heads/${base.branch}`, base.commit);
  await mirror.take([...refs.values()], own);
  const heads = [...own.keys()].filter((ref) => ref.startsWith("refs/heads/"));
  await mirror.show(refs, ["refs/tags", ...heads.filter((ref) => !ref.startsWith("refs/heads/crewfloor/"))], own);
  return base;
}
