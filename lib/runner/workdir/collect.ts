import type { Mirror } from "../git/mirror";
import { together } from "../git/together";
import type { Shell } from "../sandbox/shell";
import { bringOut, requireCommits, withoutSecrets } from "./bring-out";
import { KILLED_MARK } from "./check-out";
import { othersWork } from "./others-work";
import { isRebasing } from "./problems";
import { closeWorktrees, listSideWork, onlyNew, reflogOf, type SideWork } from "./side-work";
import { type SnapshotOptions, snapshot } from "./snapshot";
import { beforeSaving, certainPart, isWhole, movesOfHead } from "./uncertain-work";
import { listed } from "./wording";

/** All that a turn left in its working directory, as commits of the mirror. */
export interface Collected {
  /** What belongs on the turn's branch. */
  commit: string;
  sides: SideWork[];
}

/** Where an agent ended its turn. */
interface Position {
  /** HEAD, with what was not committed, and the ref that HEAD is on. */
  head: string;
  headRef: string | undefined;
  /** The turn's branch in the working directory, unless the agent deleted it. */
  tip: string | undefined;
  rebasing: boolean;
  /** HEAD has commits that nobody has seen yet. */
  isNew: boolean;
  /** HEAD is on a branch that the agent made, and committed to, in this turn. */
  onOwnBranch: boolean;
  /** Each was reached by going to another branch's work, and not by merging that. */
  headIsOthers: boolean;
  tipIsOthers: boolean;
}

/** Decides which commit is the turn's work. An agent that only looked at something elsewhere has not changed its branch. */
async function choose(mirror: Mirror, at: Position, { branch, known, message }: SnapshotOptions): Promise<string> {
  const { git } = mirror;
  const [start = ""] = known;
  const related = async (commit: string): Promise<boolean> => Boolean(await git.ask("merge-base", commit, start));
  const onBranch = at.headRef === branch.head;
  if (at.head === start && onBranch) return start;
  // The agent started the history again, as `rm -rf .git; git init` does, so only its files can be taken.
  if ((onBranch || !at.tip) && !(await related(at.head))) return git.commitTree(`${at.head}^{tree}`, [start], message);

  const tip = at.tip && (await related(at.tip)) && !at.tipIsOthers ? at.tip : start;
  if (onBranch || at.rebasing || !at.isNew || at.headIsOthers) return tip;
  if (await git.isAncestor(tip, at.head)) return at.head;
  const startedOver = at.onOwnBranch && tip === start && (await related(at.head));
  return startedOver ? at.head : tip;
}

export interface CollectOptions extends SnapshotOptions {
  /** The agent did not end the turn itself, so it may have been in the middle of a git command. */
  interrupted: boolean;
}

/** Commits what a turn left, wherever it left it, and brings all of that into the mirror. */
export async function collectWork(shell: Shell, mirror: Mirror, options: CollectOptions): Promise<Collected> {
  const { branch, known, secret, message, notes } = options;
  const git = shell.git();
  const rebasing = await isRebasing(shell);
  if (rebasing)
    notes.push("This is not finished: a rebase was left under way, so the branch is as it was before that.");
  const worktrees = await closeWorktrees(shell, secret, message);
  const headRef = await git.ask("symbolic-ref", "--quiet", "HEAD");
  const history = headRef ? (await reflogOf(git, headRef)).map(({ subject }) => subject) : [];
  const onOwnBranch = history.length > 1 && history.some((subject) => subject.startsWith("branch: Created"));
  const head = await snapshot(shell, "", mirror, options);
  const tip = await git.commitOf(branch.head);
  const { isOthers, resetFrom, own, others } = await othersWork(git, await mirror.git.refs(), branch, known);

  const had = [...known, ...(await mirror.git.refs()).values()];
  const detached = { commit: head, label: "detached", where: "on a detached HEAD" };
  const found = await onlyNew(git, [...(await listSideWork(git)), ...worktrees, detached], had);
  const safe = new Map<string, string>();
  for (const { commit } of found) safe.set(commit, await withoutSecrets(git, commit, had, secret));
  if ([...safe].some(([before, after]) => before !== after)) {
    notes.push(`Commits that held a copied file (${listed(secret)}) were joined into one without it.`);
  }
  const sent = (commit: string): string => safe.get(commit) ?? commit;
  if (safe.size > 0) await bringOut(shell, "", mirror, [...safe.values()], had);
  await requireCommits(mirror, [sent(head), sent(tip ?? head)]);

  const position = {
    head: sent(head),
    headRef,
    tip: tip && sent(tip),
    rebasing,
    headIsOthers: await isOthers(head),
    tipIsOthers: tip !== undefined && (await isOthers(tip)),
    isNew: safe.has(head),
    onOwnBranch,
  };
  const chosen = await choose(mirror, position, options);

  const moves = await movesOfHead(shell);
  const killed = await shell.sh('if [ -e "$1" ]; then echo yes; fi', [KILLED_MARK]);
  const doubts = {
    cutShort: options.interrupted || rebasing || killed !== "",
    pruned: !isWhole(moves, known[0] ?? "", head),
    carried: resetFrom || (headRef !== branch.head && moves.some(({ subject }) => subject.startsWith("rebase"))),
  };
  const before = chosen === head ? beforeSaving(moves) : undefined;
  const committed = before && (await mirror.git.isAncestor(before, chosen).catch(() => false)) ? before : undefined;
  const claim = { commit: chosen, committed, known, own, others, isJob: branch.jobId !== undefined };
  const { commit, paths } = await certainPart(shell, claim, doubts);
  if (paths.length > 0) {
    notes.push(
      `The changes to ${listed(paths)} may have come from another branch, so the work that holds them was kept apart.`,
    );
  }
  const tips = await mirror.git.lines("merge-base", "--independent", commit, ...safe.values());
  const sides = found.map((side) => ({ ...side, commit: sent(side.commit) }));
  return { commit, sides: sides.filter((side) => side.commit !== commit && tips.includes(side.commit)) };
}

/** Changes when a file or a ref in the working directory does. */
export async function fingerprint(shell: Shell): Promise<string> {
  const git = shell.git();
  const status = ["status", "--porcelain=v2", "--branch", "--no-ahead-behind", "--untracked-files=normal"];
  const seen = await together(git.run(...status, "--ignore-submodules=all"), git.run("for-each-ref"));
  return git.feed(seen.join("\n"), "hash-object", "--stdin");
}
