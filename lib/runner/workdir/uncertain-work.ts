import { asLines, type Git } from "../git/git";
import type { Shell } from "../sandbox/shell";
import { revisions } from "./bring-out";

/** One line of HEAD's log. `git log` does not show where a move began, so the file itself is read. */
export interface Move {
  from: string;
  to: string;
  subject: string;
}

/** The moves of HEAD in this turn, oldest first. */
export async function movesOfHead(shell: Shell): Promise<Move[]> {
  const log = await shell.sh("cat .git/logs/HEAD 2>/dev/null || true");
  return [...log.matchAll(/^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^\t\n]*\t?(.*)/gm)].map(
    ([, from = "", to = "", subject = ""]) => ({ from, to, subject }),
  );
}

/** Whether the moves lead from `start` to `head` with none missing. */
export function isWhole(moves: Move[], start: string, head: string): boolean {
  const reached = [start, ...moves.map(({ to }) => to)];
  return reached.at(-1) === head && moves.every(({ from }, i) => from === reached[i]);
}

/** Where HEAD was before the runner committed to it, which a runner that was killed may have done already. */
export function beforeSaving(moves: Move[]): string | undefined {
  const agents = moves.findLastIndex(({ subject }) => subject !== "commit: saved");
  return moves[agents + 1]?.from;
}

/** A path and the object that a commit puts there, which is all zeros if the commit deletes it. */
type Version = [path: string, object: string];

const RAW = ["diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--no-commit-id"];

function versionsIn(raw: string): Version[] {
  const fields = raw.split("\0");
  return fields.flatMap((path, i): Version[] => (i % 2 ? [[path, fields[i - 1]?.split(" ").at(-2) ?? ""]] : []));
}

async function changes(git: Git, from: string, to: string): Promise<Map<string, string>> {
  return new Map(versionsIn(await git.run(...RAW, from, to)));
}

/** Reads pairs of blobs, and prints the number of each pair whose first is how its second begins. */
const BEGINNINGS = `
n=0
while read -r part whole; do
  if size=$(git cat-file -s "$part") &&
    [ "$(git cat-file blob "$whole" | head -c "$size" | git hash-object --stdin)" = "$part" ]; then echo $n; fi
  n=$((n + 1))
done`;

/**
 * The paths that `commit` changes from all of `known`, and in which it has what one of the commits in `range` wrote.
 * Git removes a file and then writes it anew, so one that is missing or cut short counts too.
 */
async function borrowedPaths(shell: Shell, commit: string, known: string[], range: string[]): Promise<string[]> {
  const git = shell.git();
  const diffs: Map<string, string>[] = [];
  for (const given of new Set(known)) diffs.push(await changes(git, given, commit));
  const commits = await git.feed(asLines(range), "rev-list", "--ignore-missing", "--stdin");
  if (!commits) return [];
  const found = new Set<string>();
  const unlike = new Map<string, string>();
  for (const [path, theirs] of versionsIn(await git.feed(`${commits}\n`, ...RAW, "-c", "--stdin"))) {
    const ours = diffs.every((diff) => diff.has(path)) && diffs[0]?.get(path);
    if (!ours) continue;
    if (ours === theirs || /^0+$/.test(ours)) found.add(path);
    else if (/[^0]/.test(theirs)) unlike.set(`${ours} ${theirs}`, path);
  }
  const paths = [...unlike.values()];
  const cut = await shell.sh(BEGINNINGS, [], asLines(unlike.keys()));
  for (const number of cut.match(/\d+/g) ?? []) found.add(paths[Number(number)] ?? "");
  return [...found];
}

/** The paths that `commit` takes from how `from` has them to how the base does, as any checkout of other work would. */
async function undonePaths(git: Git, from: string, commit: string, bases: string[]): Promise<string[]> {
  const edited = [...(await changes(git, from, commit)).keys()];
  const fork = await git.ask("merge-base", from, ...bases);
  const diffs: Map<string, string>[] = [];
  for (const base of new Set(fork ? [fork, ...bases] : bases)) diffs.push(await changes(git, base, commit));
  return edited.filter((path) => diffs.some((diff) => !diff.has(path)));
}

/** What the history of a turn cannot vouch for. */
export interface Doubts {
  /** A git may have been stopped between writing files and moving HEAD. */
  cutShort: boolean;
  /** Moves of HEAD are missing from its log, so a merge cannot be told from a reset. */
  pruned: boolean;
  /** The agent did something that can carry files away from the commits that they came in. */
  carried: boolean;
}

export interface Claim {
  /** What would go on the branch, and what that was before the runner committed the rest. */
  commit: string;
  committed: string | undefined;
  /** The commit that was checked out, and then those of the base. */
  known: string[];
  /** The tips of this branch's work and of all other work. */
  own: string[];
  others: string[];
  isJob: boolean;
}

/**
 * Gives the newest part of a turn's work that is certainly its own, and the paths that rule out the rest. Two jobs may
 * well make the same change, so files are compared only when there is a doubt.
 */
export async function certainPart(
  shell: Shell,
  { commit, committed, known, own, others, isJob }: Claim,
  { cutShort, pruned, carried }: Doubts,
): Promise<{ commit: string; paths: string[] }> {
  const [start = "", ...bases] = known;
  if (commit === start || !(cutShort || pruned || carried)) return { commit, paths: [] };
  const borrowedIn = (tip: string): Promise<string[]> =>
    borrowedPaths(shell, tip, known, revisions(others, pruned ? own : [...own, tip]));
  const undone = cutShort && isJob && committed ? await undonePaths(shell.git(), committed, commit, bases) : [];
  const paths = [...new Set([...(await borrowedIn(commit)), ...undone])];
  if (paths.length === 0) return { commit, paths };
  return { commit: committed && (await borrowedIn(committed)).length === 0 ? committed : start, paths };
}
