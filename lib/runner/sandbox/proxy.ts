import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { mkdir, rm, symlink } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import { delimiter, join } from "node:path";
import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { findOnPath } from "./find-on-path";
import { signalIfAlive } from "./process-tree";
import type { FromProxy, MayConnect, ToProxy } from "./proxy-messages";
import { type Invocation, makeScratch, spawnTied } from "./spawn-tied";

const ANSWER_TIMEOUT_MS = 60_000;
const STDERR_CHARACTERS = 4000;

/** The PATH may lead to these through a directory that is hidden inside, as a Nix profile does. */
async function linkOwnPrograms(path: string, directory: string): Promise<string[]> {
  const targets: string[] = [];
  for (const name of ["bash", "socat", "grep", "sleep"]) {
    const found = findOnPath(name, path);
    if (!found) continue;
    targets.push(realpathSync(found));
    await symlink(realpathSync(found), join(directory, name));
  }
  return targets;
}

/**
 * The sandbox runtime's process (`proxy-main.ts`), which keeps one list of hosts and serves one sandbox at a time. It
 * runs outside the walls, so it gets a home, a directory and a PATH that the agent cannot write. That also keeps its
 * placeholder dotfiles out of the agent's work.
 */
export class SandboxProxy {
  running = true;
  /** Hears why, if it ends while it serves a sandbox. */
  onEnd: ((why: string) => void) | undefined;
  private readonly ended: Promise<void>;
  private onWrapped: ((line: string) => void) | undefined;

  private constructor(
    private readonly child: ChildProcess & { pid: number },
    /** Where, and with which variables, it runs. A line that it writes must be run in the same. */
    readonly surroundings: Omit<Invocation, "command">,
    /** What of its own a sandbox must be able to read. */
    readonly needs: string[],
    scratch: string,
    mayConnect: MayConnect | undefined,
  ) {
    let said = "";
    child.stdout?.resume();
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      said = (said + text).slice(-STDERR_CHARACTERS);
    });
    child.on("message", async (message: FromProxy) => {
      if (message.kind === "wrapped") return this.onWrapped?.(message.line);
      const allowed = mayConnect ? await mayConnect(message.host, message.isNew) : false;
      this.tell({ kind: "answer", id: message.id, allowed });
    });
    child.once("exit", () => this.kill());
    this.ended = once(child, "close").then(async ([code, signal]) => {
      await rm(scratch, { recursive: true, force: true }).catch(() => {});
      const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      this.onEnd?.(`The sandbox's proxy ${how}.\n${said}`.trim());
    });
  }

  /** `variables` name the way out of this machine, if that is through another proxy. */
  static async start(path: string, variables: Record<string, string>, mayConnect?: MayConnect): Promise<SandboxProxy> {
    const scratch = await makeScratch();
    try {
      const [own, shared] = [join(scratch, "srt"), join(scratch, "run")];
      await Promise.all([mkdir(own), mkdir(shared)]);
      const programs = await linkOwnPrograms(path, shared);
      const env = {
        ...variables,
        PATH: [shared, path].filter(Boolean).join(delimiter),
        HOME: own,
        // Its sockets go here, and must be visible inside.
        TMPDIR: shared,
      };
      const command = [process.execPath, "--no-warnings", createRequire(import.meta.url).resolve("#sandbox")];
      const child = await spawnTied({ command, cwd: own, env }, scratch, { ipc: true });
      return new SandboxProxy(child, { cwd: own, env }, [shared, ...programs], scratch, mayConnect);
    } catch (error) {
      await rm(scratch, { recursive: true, force: true });
      throw error;
    }
  }

  /** The shell line that runs `command` in a new sandbox. */
  async wrap(settings: SandboxRuntimeConfig, command: string): Promise<string> {
    if (!this.running) throw new Error("The sandbox's proxy has ended.");
    this.holdRunner(true);
    const timer = setTimeout(() => this.kill(), ANSWER_TIMEOUT_MS);
    return new Promise<string>((resolve, reject) => {
      this.onWrapped = resolve;
      this.onEnd = (why) => reject(new Error(why));
      this.tell({ kind: "wrap", settings, command });
    }).finally(() => clearTimeout(timer));
  }

  /** Closes every connection of the sandbox that has ended. */
  rest(): void {
    this.tell({ kind: "ended" });
    this.holdRunner(false);
  }

  async stop(): Promise<void> {
    this.holdRunner(true);
    this.kill();
    await this.ended;
  }

  private kill(): void {
    if (this.running) signalIfAlive(-this.child.pid, "SIGKILL");
    this.running = false;
  }

  /** One that is at rest keeps no command from exiting, and ends with it. */
  private holdRunner(held: boolean): void {
    const { child } = this;
    for (const handle of [child, child.channel, ...child.stdio] as (Socket | null | undefined)[])
      handle?.[held ? "ref" : "unref"]();
  }

  /** It may have ended meanwhile, which `onEnd` tells. */
  private tell(message: ToProxy): void {
    this.child.send(message, () => {});
  }
}
