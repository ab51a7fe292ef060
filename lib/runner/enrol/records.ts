import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startOf } from "../sandbox/process-tree";
import type { Layout } from "../team/layout";

interface Kept {
  token: string;
  /** The fields that the team file set last time. */
  fields: string[];
  /** The process that runs the agent. */
  runner: { pid: number; started: string | undefined };
}

/** What this machine remembers of an agent or an office between runs, in files that only the user can read. */
export class Records {
  constructor(private readonly layout: Layout) {}

  async read<Name extends keyof Kept>(id: string, name: Name): Promise<Kept[Name] | undefined> {
    try {
      return JSON.parse(await readFile(this.file(id, name), "utf8"));
    } catch {
      return undefined;
    }
  }

  async write<Name extends keyof Kept>(id: string, name: Name, value: Kept[Name]): Promise<void> {
    await mkdir(this.layout.stateOf(id), { recursive: true, mode: 0o700 });
    const staging = `${this.file(id, name)}.${process.pid}`;
    await writeFile(staging, JSON.stringify(value), { mode: 0o600 });
    await rename(staging, this.file(id, name));
  }

  hold(agentId: string): Promise<void> {
    return this.write(agentId, "runner", { pid: process.pid, started: startOf(process.pid) });
  }

  /** Does nothing if another runner has taken the agent over. */
  async release(agentId: string, token: string): Promise<void> {
    if ((await this.read(agentId, "token")) === token) await rm(this.file(agentId, "runner"), { force: true });
  }

  /** The pid of the process on this machine that is running the agent now. */
  async holder(agentId: string): Promise<number | undefined> {
    const runner = await this.read(agentId, "runner");
    return runner?.started && startOf(runner.pid) === runner.started ? runner.pid : undefined;
  }

  private file(id: string, name: keyof Kept): string {
    return join(this.layout.stateOf(id), `${name}.json`);
  }
}
