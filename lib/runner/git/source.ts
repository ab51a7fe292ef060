import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import type { Mirror } from "./mirror";
import { gitlinksOf, listTree, type TreeEntry } from "./objects";
import { conversionsOf } from "./settings";
import { together } from "./together";

/** The files in which package managers pin what `setup` installs. */
const LOCKFILE =
  /^(.+\.lockb?|.+[-.]lock\.(json|ya?ml|hcl)|npm-shrinkwrap\.json|go\.(work\.)?sum|requirements.*\.txt|pylock.*\.toml|.+\.lockfile|Package\.resolved)$/;

/** A commit that a mirror has all the files of, and so can be checked out in a sandbox. */
export interface Source {
  /** Where it goes in the working directory: nowhere further, or a submodule's folder. */
  path: string;
  mirror: Mirror;
  commit: string;
  entries: TreeEntry[];
  /** The mirror's refs at that moment. */
  refs: Map<string, string>;
  submodules: Source[];
  /** Submodules that stay empty, because the user has not checked them out or lacks their commit. */
  absent: { path: string; checkedOut: boolean }[];
  /** How many LFS files stay pointers, because the user has not downloaded them. */
  missingLargeFiles: number;
}

/** Gives a submodule's mirror its remote's branches, its tags and one commit. */
async function refreshSubmodule(mirror: Mirror, commit: string): Promise<void> {
  const refs = new Map([[`refs/pinned/${commit}`, commit]]);
  for (const [ref, object] of await mirror.user.refs("refs/tags", "refs/remotes/origin")) {
    if (ref !== "refs/remotes/origin/HEAD") refs.set(ref.replace("refs/remotes/origin/", "refs/heads/"), object);
  }
  await mirror.take([...refs.values()]);
  await mirror.show(refs, ["refs/tags", "refs/heads"]);
}

/** Gathers the files, large files and submodules of a commit whose history the mirror has. */
export async function gatherSource(mirror: Mirror, commit: string, path = ""): Promise<Source> {
  const missingLargeFiles = await mirror.fill(commit);
  const [entries, refs] = await together(listTree(mirror.git, commit), mirror.git.refs());
  const submodules: Source[] = [];
  const absent: Source["absent"] = [];
  for (const [name, pinned] of gitlinksOf(entries)) {
    const inner = await mirror.submodule(name);
    if (inner && (await inner.user.commitOf(pinned))) {
      await refreshSubmodule(inner, pinned);
      submodules.push(await gatherSource(inner, pinned, join(path, name)));
    } else absent.push({ path: join(path, name), checkedOut: inner !== undefined });
  }
  return { path, mirror, commit, entries, refs, submodules, absent, missingLargeFiles };
}

/** A source and all its submodules, each before those inside it. */
export function allSources(source: Source): Source[] {
  return [source, ...source.submodules.flatMap(allSources)];
}

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

export function lockfilesDigest(entries: TreeEntry[]): string {
  return digest(entries.filter(({ path }) => LOCKFILE.test(basename(path))));
}

/** Changes when the same file would be checked out as other bytes. */
export function conversionsDigest({ mirror, entries }: Source): string {
  return digest([conversionsOf(mirror.settings), entries.filter(({ path }) => basename(path) === ".gitattributes")]);
}
