import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Environment } from "../sandbox/place";
import { asLines, type Git } from "./git";
import { copyLargeFiles, largeFilesIn, userStore, usesFilter } from "./lfs";
import { runnerGit, userGit } from "./local-git";
import { copyMissingFiles, copyObjects } from "./objects";
import { hasLfs, isPartialClone, readSettings, settingsFiles, type UserSettings } from "./settings";
import { together } from "./together";

export async function replaceFile(file: string, content: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const staging = `${file}.${randomUUID()}.tmp`;
  await writeFile(staging, content);
  await rename(staging, file);
}

async function shallowCommits(gitDir: string): Promise<string[]> {
  return (await readFile(join(gitDir, "shallow"), "utf8").catch(() => "")).split("\n").filter(Boolean);
}

/** Tells a mirror where the history of a shallow repository ends, after some of that has been copied in. */
export async function shareShallowCommits(from: Git, mirror: Git): Promise<void> {
  const theirs = await shallowCommits(await from.run("rev-parse", "--path-format=absolute", "--git-common-dir"));
  if (theirs.length === 0) return;
  const both = new Set([...(await shallowCommits(mirror.directory)), ...theirs]);
  await replaceFile(join(mirror.directory, "shallow"), asLines(both));
}

/**
 * A bare repository between the user's and a sandbox, which its agents know as `origin` and can only read. It holds what
 * that sandbox has been given and what it has made. Working directories borrow its objects, so it never drops one.
 */
export class Mirror {
  private readonly withLfs = new Map<string, boolean>();
  /** The objects whose history has been copied in, or found there, since it was opened. */
  private readonly taken = new Set<string>();

  private constructor(
    readonly git: Git,
    readonly user: Git,
    readonly settings: UserSettings,
    private readonly env: Environment,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Makes the mirror if it is missing, and reads the user's settings as they are now. */
  static async open(directory: string, repo: string, env: Environment, signal?: AbortSignal): Promise<Mirror> {
    const user = userGit(repo, env, signal);
    const settings = await readSettings(user, env);
    const git = runnerGit(directory, env, signal);
    await initBare(git, settings.objectFormat);
    const own = join(directory, "crewfloor");
    const update = async ([name, text]: [string, string]): Promise<void> => {
      const file = join(own, name);
      if ((await readFile(file, "utf8").catch(() => undefined)) !== text) await replaceFile(file, text);
    };
    await together(...Object.entries(settingsFiles(settings, own)).map(update));
    return new Mirror(git, user, settings, env, signal);
  }

  get directory(): string {
    return this.git.directory;
  }

  get lfsStore(): string {
    return join(this.directory, "lfs");
  }

  /** The mirror of a submodule, if the user has checked that out. */
  async submodule(path: string): Promise<Mirror | undefined> {
    const repo = join(this.user.directory, path);
    if (!existsSync(join(repo, ".git"))) return undefined;
    const name = createHash("sha256").update(path).digest("hex").slice(0, 16);
    return Mirror.open(join(this.directory, "submodules", name), repo, this.env, this.signal);
  }

  /** Copies in the history of these objects of the user's. `own` are the mirror's refs, if they have just been read. */
  async take(objects: string[], own?: Map<string, string>): Promise<void> {
    const [theirs, ours] = [await shallowCommits(this.settings.gitDir), await shallowCommits(this.directory)];
    // When the user deepens a shallow clone, the mirror's refs no longer stand for all the history behind them.
    const deepened = ours.some((commit) => !theirs.includes(commit));
    if (!deepened && objects.every((object) => this.taken.has(object))) return;
    const had = new Set((own ?? (await this.git.refs())).values());
    const wanted = deepened ? [...objects, ...had] : objects.filter((object) => !had.has(object));
    if (wanted.length > 0) {
      await copyObjects(this.user, this.git, wanted, deepened ? [] : had, this.directory);
      const file = join(this.directory, "shallow");
      await (theirs.length > 0 ? replaceFile(file, asLines(theirs)) : rm(file, { force: true }));
    }
    for (const object of objects) this.taken.add(object);
  }

  /** Makes sure that a commit can be checked out, and gives the number of its large files that the user lacks too. */
  async fill(commit: string): Promise<number> {
    if (isPartialClone(this.settings)) {
      await copyMissingFiles(this.user, this.git, commit, this.directory).catch((error: Error) => {
        const remedy = "Make its remote reachable without a password prompt, or check that commit out once.";
        const cause = `${this.user.directory} is a partial clone, and could not download the files of ${commit}.`;
        throw new Error(`${cause} ${remedy}\n${error.message}`);
      });
    }
    if (!(await this.usesLfs(commit))) return 0;
    const ids = await largeFilesIn(this.git, [commit], ["--no-walk"]);
    return (await copyLargeFiles(ids, userStore(this.settings), this.lfsStore)).length;
  }

  async usesLfs(commit: string): Promise<boolean> {
    const { attributes, overridingAttributes } = this.settings;
    if (!hasLfs(this.settings)) return false;
    if (`${attributes}${overridingAttributes}`.includes("filter=lfs")) return true;
    const uses = this.withLfs.get(commit) ?? (await usesFilter(this.git, commit, "lfs"));
    this.withLfs.set(commit, uses);
    return uses;
  }

  /** Copies commits, with their large files, into the user's repository. The caller gives them refs there. */
  async deliver(commits: string[]): Promise<void> {
    const had = [...new Set((await this.user.refs()).values())];
    if (existsSync(this.lfsStore)) {
      const ids = await largeFilesIn(this.git, [...commits, ...had.map((object) => `^${object}`)]);
      await copyLargeFiles(ids, this.lfsStore, userStore(this.settings));
    }
    await copyObjects(this.git, this.user, commits, had, this.directory);
  }

  /** Sets these refs, and deletes every other that is at or under one of `replacing`. `own` is as for `take`. */
  async show(refs: Map<string, string>, replacing: string[] = [], own?: Map<string, string>): Promise<void> {
    const now = own ?? (await this.git.refs());
    const replaced = (name: string): boolean => replacing.some((prefix) => `${name}/`.startsWith(`${prefix}/`));
    const stale = [...now.keys()].filter((name) => replaced(name) && !refs.has(name));
    const moved = [...refs].filter(([name, object]) => now.get(name) !== object);
    // Apart, because git cannot delete `a` and create `a/b` in one transaction.
    await this.git.updateRefs(stale.map((name) => `delete ${name}`));
    await this.git.updateRefs(moved.map(([name, object]) => `update ${name} ${object}`));
    if (moved.length > 0) await this.git.run("pack-refs", "--all");
  }
}

export async function initBare(git: Git, objectFormat = "sha1"): Promise<void> {
  if (existsSync(join(git.directory, "objects"))) return;
  await mkdir(git.directory, { recursive: true });
  await git.run("init", "--quiet", "--bare", "--template=", "--initial-branch=base", `--object-format=${objectFormat}`);
}
