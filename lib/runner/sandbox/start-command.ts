import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { type Confined, confine } from "./confine";
import type { Place } from "./place";
import { ProcessTree } from "./process-tree";
import { makeScratch, spawnTied } from "./spawn-tied";

/** A command's first process, which nothing watches yet. */
export interface Started {
  child: ChildProcessWithoutNullStreams & { pid: number };
  tree: ProcessTree;
  /** Its code and its signal. */
  exit: Promise<[number | null, string | null]>;
  /** Its temporary directory. */
  scratch: string;
  confined: Confined | undefined;
}

/** With `held`, a sandbox comes up and then waits for an empty line on standard input before it runs the command. */
export async function startCommand(place: Place, command: string[], { held = false } = {}): Promise<Started> {
  const scratch = await makeScratch();
  let confined: Confined | undefined;
  try {
    confined = place.walls ? await confine(place, place.walls, { command, tmp: scratch, held }) : undefined;
    const unconfined = { command, cwd: place.cwd, env: { ...place.env, TMPDIR: scratch } };
    const child = (await spawnTied(confined?.invocation ?? unconfined, scratch)) as Started["child"];
    // A program may exit without reading its input. Its exit code tells the rest.
    child.stdin.on("error", () => {});
    return { child, tree: new ProcessTree(child.pid), exit: once(child, "exit") as Started["exit"], scratch, confined };
  } catch (error) {
    await confined?.proxy.stop();
    await rm(scratch, { recursive: true, force: true });
    throw new Error(`Could not start ${command[0]} in ${place.cwd}: ${(error as Error).message}`, { cause: error });
  }
}
