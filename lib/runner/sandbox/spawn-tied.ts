import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Invocation {
  command: string[];
  cwd: string;
  env: Record<string, string>;
}

/**
 * The runner holds the other end of descriptor 3. However the runner ends, even by SIGKILL, the read returns and the
 * process group is killed, which takes a sandbox and all inside it along.
 */
const TIED_TO_RUNNER = `(trap '' TERM; read _ <&3; rm -rf "$0"; kill -9 0) >/dev/null 2>&1 & exec "$@" 3<&-`;

/** Not under the data directory: a proxy's sockets go in one, and a socket's path is limited to about 100 bytes. */
export async function makeScratch(): Promise<string> {
  return realpath(await mkdtemp(join(tmpdir(), "crewfloor-")));
}

/** Starts a process group that does not outlive the runner, and nor does `scratch`. */
export async function spawnTied(
  { command, cwd, env }: Invocation,
  scratch: string,
  { ipc = false } = {},
): Promise<ChildProcess & { pid: number }> {
  const stdio: StdioOptions = ["pipe", "pipe", "pipe", "pipe", ipc ? "ipc" : "ignore"];
  const options = { cwd, env: env as NodeJS.ProcessEnv, detached: true, stdio };
  const child = spawn("/bin/sh", ["-c", TIED_TO_RUNNER, scratch, ...command], options);
  if (child.pid === undefined) throw (await once(child, "error"))[0];
  return child as ChildProcess & { pid: number };
}
