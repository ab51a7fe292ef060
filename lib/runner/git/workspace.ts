import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Changes, Message } from "@/lib/contract";
import type { Environment, Place } from "../sandbox/place";
import { runToEnd } from "../sandbox/run-to-end";
import type { Layout } from "../team/layout";
import type { TeamSandbox } from "../team/team-schema";
import { Git } from "./git";
import { branchOf, privateRefOf, publishBranch } from "./publish-branch";

const NO_WORK = 3;

/** Commits, then writes a bundle of all beyond the base ($2), unless the user has that already ($3). */
const COMMIT_AND_BUNDLE = `set -e
git add --all >&2
git diff --cached --quiet || git commit --quiet --no-verify --no-gpg-sign --message "$1" >&2
if git merge-base --is-ancestor HEAD "$2"; then exit ${NO_WORK}; fi
[ "$(git rev-parse HEAD)" = "$3" ] || git bundle create --quiet - HEAD "^$2"`;

/** Takes up what the user added to the branch, then a base that has moved on, as far as either needs no merge. */
const CATCH_UP = `git fetch --quiet origin; for ref; do git merge --quiet --ff-only "origin/$ref"; done`;

/**
 * A sandbox's files. Its agents own the clone, hooks and configuration included, so git runs there only inside the
 * sandbox. Work leaves as a bundle, and arrives through `origin`, a bare repository that they can only read.
 */
export class Workspace {
  private readonly repo: Git | undefined;
  private readonly origin: Git;
  private readonly state: string;
  private base = "";
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly sandbox: TeamSandbox,
    layout: Layout,
    private readonly env: Environment,
  ) {
    this.repo = sandbox.repo ? new Git(sandbox.repo, env) : undefined;
    this.origin = new Git(layout.origin(sandbox), env);
    this.state = layout.sandboxState(sandbox);
  }

  /** Makes the working directory if this is the first run, and runs `setup` if it has not yet passed. */
  async prepare(place: Place, signal: AbortSignal, log: (line: string) => void): Promise<void> {
    await mkdir(this.origin.directory, { recursive: true });
    await this.origin.run("init", "--quiet", "--bare", "--template=", "--initial-branch=base");
    if (this.repo) await this.prepareClone(this.repo, place, signal);
    else await mkdir(place.cwd, { recursive: true });

    const { setup, name } = this.sandbox;
    const done = `${place.cwd}\n${setup}`;
    if (!setup || (await this.recall("setup")) === done) return;
    log(`${name}: running its setup`);
    const limit = place.limits.turn_s;
    const timeout = limit === null ? [] : [AbortSignal.timeout(Math.ceil(limit * 1000))];
    const exit = await runToEnd(place, ["/bin/sh", "-c", `exec >&2\n${setup}`], {
      signal: AbortSignal.any([signal, ...timeout]),
    }).catch((error: Error) => {
      if (!timeout[0]?.aborted) throw error;
      return { code: null, description: `It ran past its limit of ${limit} s (limits.turn_s).` };
    });
    if (exit.code !== 0) {
      const hint = 'If it needs a host, such as a package registry, list that under "network".';
      throw new Error(`The setup of the sandbox "${name}" failed. ${exit.description}\n${hint}`);
    }
    await writeFile(join(this.state, "setup"), done);
  }

  /** Commits what is in the clone and returns it to the user. The diff is of all the work that the base lacks. */
  async save(place: Place, message: string, signal: AbortSignal): Promise<{ changes?: Changes; warning?: string }> {
    const { repo } = this;
    if (!repo) return {};
    return this.inOrder(async () => {
      const { name } = this.sandbox;
      const bundle = join(this.state, "work.bundle");
      const published = (await repo.commitOf(privateRefOf(name))) ?? "";
      const file = openSync(bundle, "w");
      let written: "nothing" | "bundle" | Error = "nothing";
      try {
        const exit = await runToEnd(place, ["/bin/sh", "-c", COMMIT_AND_BUNDLE, "sh", message, this.base, published], {
          signal,
          onBytes: (chunk) => {
            try {
              if (written instanceof Error) return;
              writeFileSync(file, chunk);
              written = "bundle";
            } catch (error) {
              written = error as Error;
            }
          },
        });
        if (exit.code === NO_WORK) return {};
        if (exit.code !== 0) throw new Error(exit.description);
        if (typeof written !== "string") throw written;
        const warning = await publishBranch(repo, name, written === "nothing" ? null : bundle);
        const commit = (await repo.commitOf(privateRefOf(name))) ?? "";
        const diff = await repo.run("diff", "--no-color", "--no-ext-diff", "--no-textconv", `${this.base}...${commit}`);
        return { changes: { branch: branchOf(name), commit, diff }, warning };
      } finally {
        closeSync(file);
        await rm(bundle, { force: true });
      }
    });
  }

  /** Makes the branches that this mail mentions fetchable here, and says how for each. */
  async receive(mail: Message[], team: TeamSandbox[]): Promise<string[]> {
    const commands = new Map<string, string>();
    for (const { context, from_kind, from_sandbox, from_handle } of mail) {
      const { branch, commit = "" } = context?.changes ?? {};
      const source = team.find(({ name }) => branchOf(name) === branch);
      if (!branch || !source?.repo || source.name === this.sandbox.name || from_handle.includes("/")) continue;
      // An agent can write any `changes` it likes, so it may give away its own sandbox's work and nothing else.
      if (from_kind === "agent" && from_sandbox !== source.name) continue;
      const repo = new Git(source.repo, this.env);
      const ref = privateRefOf(source.name);
      if (!(await repo.commitOf(ref))) continue;
      const named = /^[0-9a-f]{40,64}$/.test(commit) && (await repo.isAncestor(commit, ref));
      await this.inOrder(() => this.origin.fetch(repo.directory, named ? commit : ref, `refs/heads/${branch}`));
      const where = this.repo ? "origin" : JSON.stringify(this.origin.directory);
      commands.set(branch, `The branch ${branch} can be fetched here: git fetch ${where} ${branch}`);
    }
    return [...commands.values()];
  }

  private async prepareClone(repo: Git, place: Place, signal: AbortSignal): Promise<void> {
    const { name, base = "HEAD" } = this.sandbox;
    const branch = branchOf(name);
    const cloned = existsSync(place.cwd);
    if (cloned && (await this.recall("repo")) !== repo.directory) {
      throw new Error(
        `The sandbox "${name}" holds other work, in ${place.cwd}. Move that away, or rename the sandbox.`,
      );
    }
    this.base = (await repo.commitOf(base)) ?? base;
    await this.origin.fetch(repo.directory, this.base, "refs/heads/base");
    const earlier = await repo.commitOf(`refs/heads/${branch}`);
    if (earlier) await this.origin.fetch(repo.directory, earlier, `refs/heads/${branch}`);
    if (!cloned) {
      const staging = join(this.state, "clone");
      await rm(staging, { recursive: true, force: true });
      // No hard links: through one, an agent could write to what it may only read.
      await this.origin.run("clone", "--quiet", "--no-hardlinks", "--no-checkout", this.origin.directory, staging);
      await new Git(staging, this.env).run("checkout", "--quiet", "--no-track", "-B", branch, earlier ?? this.base);
      await writeFile(join(this.state, "repo"), repo.directory);
      await rm(join(this.state, "setup"), { force: true });
      await rename(staging, place.cwd);
    }
    if (cloned || earlier) await runToEnd(place, ["/bin/sh", "-c", CATCH_UP, "sh", branch, "base"], { signal });
  }

  private recall(name: string): Promise<string | undefined> {
    return readFile(join(this.state, name), "utf8").catch(() => undefined);
  }

  /** The agents of one sandbox share its repositories. */
  private inOrder<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(step);
    this.queue = result.catch(() => {});
    return result;
  }
}
