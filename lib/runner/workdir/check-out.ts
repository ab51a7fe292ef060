import { join, relative } from "node:path";
import { asLines, type Git } from "../git/git";
import type { Mirror } from "../git/mirror";
import { conversionsDigest, type Source } from "../git/source";
import { together } from "../git/together";
import type { Shell } from "../sandbox/shell";

/** Records, until the next checkout, that a git was killed while it changed the files or HEAD. */
export const KILLED_MARK = ".git/was-killed";

const OWN_CONFIG_ONLY = "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_DEFAULT_REF_FORMAT=files";
const ENTER = `
${OWN_CONFIG_ONLY}
cd "./$1"
config() { git --git-dir=/dev/null config --file .git/config "$@"; }`;
const PRINT_CONFIG_DIGEST = "git --git-dir=/dev/null hash-object --no-filters .git/config";

/**
 * Makes `.git` whole, whatever was done to it, apart from its configuration: in folder $1, for the mirror $2. Nothing of
 * the agent's runs between turns, so a lock that is there now was left by a process that was killed.
 */
const REPAIR = `
${OWN_CONFIG_ONLY}
[ -d "./$1" ] || mkdir -p "./$1"
cd "./$1"
if [ -L .git ] || [ ! -d .git ]; then rm -f .git; fi
mkdir -p .git/objects/info .git/info .git/refs
if [ -e .git/index.lock ] || [ -e .git/HEAD.lock ]; then : > ${KILLED_MARK}; fi
find .git -path .git/objects -prune -o -name '*.lock' -type f -exec rm -f {} +
grep -Eqs '^(ref: refs/|[0-9a-f]{40})' .git/HEAD || rm -rf .git/HEAD
printf '%s\\n' "$2/objects" > .git/objects/info/alternates
if [ -f "$2/shallow" ]; then cat "$2/shallow" > .git/shallow; else rm -f .git/shallow; fi
if [ -f .git/HEAD ] && [ -f .git/config ]; then ${PRINT_CONFIG_DIGEST} || true; fi`;

/** Does the same for the configuration and a missing HEAD. $3 is the mirror's object format. */
const CONFIGURE = `
${ENTER}
config --list >/dev/null 2>&1 || rm -rf .git/config
config --unset-all core.worktree || true
config --unset-all core.bare || true
git init --quiet --template= --initial-branch=base --object-format="$3"
config --replace-all remote.origin.url "$2"
config --replace-all remote.origin.fetch '+refs/heads/*:refs/remotes/origin/*'
config --replace-all include.path "$2/crewfloor/config"
${PRINT_CONFIG_DIGEST}`;

/** What `CONFIGURE` was given and what it left, by directory. On the same file again, it would change nothing. */
const configured = new Map<string, string>();

/**
 * Forgets every ref, stash, reflog and half-done operation of the last turn, so that no git command can reach another
 * job's work by accident, and writes the refs on standard input in their place. $3 goes in HEAD.
 */
const REPLACE_REFS = `
rm -rf "./$1/${KILLED_MARK}"
cd "./$1/.git"
rm -rf refs logs worktrees rr-cache sequencer rebase-merge rebase-apply ./*_HEAD MERGE_* BISECT_* AUTO_MERGE SQUASH_MSG
rm -f config.worktree info/sparse-checkout info/grafts info/attributes info/exclude
mkdir -p refs/heads refs/tags
cat > packed-refs
: > info/exclude
printf '%s\\n' "$3" > HEAD
cat "$2/crewfloor/overriding-attributes" > info/attributes`;

/** Ends a sparse checkout. Prints whether there is an index, and the conversions that the files were written with. */
const BEFORE_WRITING = `
${ENTER}
config --unset-all core.sparseCheckout || true
if [ -f .git/index ]; then echo yes; else echo; fi
config crewfloor.conversions || true`;

/** Each `.gitignore` may hide another. */
const CLEANING_ROUNDS = 20;

export interface Placement {
  /** The branch to be on, as a full ref. Without one, HEAD is detached. */
  head?: string | undefined;
  /** Further refs of the working directory's own. */
  refs?: Map<string, string>;
  /** Paths that are neither committed nor cleaned away, by the repository that they are in. A folder's ends in `/`. */
  spared: Record<string, string[]>;
}

export async function repairGitDirectory(shell: Shell, path: string, mirror: Mirror): Promise<void> {
  const [directory, args] = [join(shell.cwd, path), [path, mirror.directory, mirror.settings.objectFormat]];
  const record = (digest: string): string => JSON.stringify([args, digest]);
  if (record(await shell.sh(REPAIR, args)) === configured.get(directory)) return;
  configured.set(directory, record(await shell.sh(CONFIGURE, args)));
}

export async function spare(shell: Shell, path: string, spared: string[] = []): Promise<void> {
  const patterns = spared.map((name) => `/${name.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}`);
  if (patterns.length > 0) await shell.sh('cat >> "./$1/.git/info/exclude"', [path], `\n${asLines(patterns)}`);
}

/** The files that git has been told not to look at, whose changes `git add` would leave out without a word. */
export async function overlookedFiles(git: Git): Promise<{ path: string; sparse: boolean }[]> {
  const flagged = (await git.records("ls-files", "-v", "-z")).filter((record) => /^[a-zS] /.test(record));
  return flagged.map((record) => ({ path: record.slice(2), sparse: /^s/i.test(record) }));
}

async function writeFiles(shell: Shell, source: Source): Promise<void> {
  const git = shell.git(source.path);
  const conversions = conversionsDigest(source);
  const [hasIndex, written] = (await shell.sh(BEFORE_WRITING, [source.path])).split("\n");
  const [, overlooked] = await together(git.run("reset", "--quiet", "--hard", source.commit), overlookedFiles(git));
  // Git trusts its index about a file that has not changed, so with no index it writes them all.
  if ((hasIndex && written !== conversions) || overlooked.length > 0) {
    await shell.sh('rm -f "./$1/.git/index"', [source.path]);
    await git.run("reset", "--quiet", "--hard", source.commit);
  }
  if (written !== conversions) await git.run("config", "crewfloor.conversions", conversions);
  // Removing an untracked `.gitignore` uncovers what it hid, which would be committed as the next turn's work.
  for (let round = 0; round < CLEANING_ROUNDS; round++) {
    if (!(await git.run("clean", "-ffd")).includes(".gitignore")) break;
  }
}

async function place(shell: Shell, source: Source, { head, refs: own = new Map(), spared }: Placement): Promise<void> {
  const { path, mirror, commit } = source;
  const refs = new Map<string, string>();
  for (const [ref, object] of source.refs) refs.set(ref.replace(/^refs\/heads\//, "refs/remotes/origin/"), object);
  for (const [ref, object] of own) refs.set(ref, object);
  if (head) refs.set(head, commit);
  const packed = asLines([...refs].map(([ref, object]) => `${object} ${ref}`));
  await repairGitDirectory(shell, path, mirror);
  await shell.sh(REPLACE_REFS, [path, mirror.directory, head ? `ref: ${head}` : commit], packed);
  await spare(shell, path, spared[path]);
  await writeFiles(shell, source);
}

/** Makes the working directory hold exactly one commit. Ignored files stay, so installed packages and caches do. */
export async function checkOut(shell: Shell, source: Source, placement: Placement): Promise<void> {
  await place(shell, source, placement).catch(async () => {
    // The mirror has all that was worth keeping, so whatever an agent broke can be thrown away.
    const discard = 'cd "./$1"; chmod -R u+rwX . || true; rm -rf .git/config .git/index .git/objects .git/info';
    await shell.sh(discard, [source.path]);
    await place(shell, source, placement);
  });
  for (const { path } of source.absent) await shell.sh('rm -rf "./$1"; mkdir -p "./$1"', [path]);
  for (const submodule of source.submodules) {
    await checkOut(shell, submodule, { spared: placement.spared });
    // This fails for a link that `.gitmodules` does not list, which has its files all the same.
    const path = relative(join("/", source.path), join("/", submodule.path));
    await shell.git(source.path).attempt(["submodule", "--quiet", "init", "--", path]);
  }
}
