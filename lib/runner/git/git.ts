import { execFile } from "node:child_process";
import { type Environment, pick } from "../sandbox/place";

const KEPT_BYTES = 1024 * 1024;

/** Runs git outside any sandbox, so never in a directory that an agent has been able to write. */
export class Git {
  constructor(
    readonly directory: string,
    private readonly env: Environment,
  ) {}

  /** Gives standard output, of which only the first megabyte is read. */
  run(...args: string[]): Promise<string> {
    const env = { ...pick(this.env, ["PATH", "HOME", "XDG_CONFIG_HOME"]), LC_ALL: "C" } as object as NodeJS.ProcessEnv;
    const quiet = ["-c", "maintenance.auto=false", "-c", "gc.auto=0", "-c", "core.quotePath=false"];
    return new Promise((resolve, reject) => {
      execFile(
        "git",
        ["-C", this.directory, ...quiet, ...args],
        { env, maxBuffer: KEPT_BYTES },
        (error, stdout, stderr) => {
          if (!error || (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER" && args[0] === "diff")) resolve(stdout);
          else reject(new Error(error.code === "ENOENT" ? "git is not installed." : stderr.trim() || error.message));
        },
      );
    });
  }

  async commitOf(revision: string): Promise<string | undefined> {
    return this.run("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`).then(
      (commit) => commit.trim(),
      () => undefined,
    );
  }

  async isAncestor(ancestor: string, descendant: string): Promise<boolean> {
    return this.run("merge-base", "--is-ancestor", "--end-of-options", ancestor, descendant).then(
      () => true,
      () => false,
    );
  }

  /** Writes objects and the one ref, and nothing else: no tag, no FETCH_HEAD, no submodule. */
  async fetch(source: string, from: string, to: string): Promise<void> {
    const only = ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--update-shallow"];
    await this.run("fetch", "--quiet", ...only, "--", source, `+${from}:${to}`);
  }
}
