import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../../scripts/find-program.mjs";

const running = new Set<ChildProcess>();
const directories: string[] = [];
process.once("exit", () => {
  for (const child of running) child.kill("SIGQUIT");
  for (const directory of directories) rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
});

const idOfNobody = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));

/** PostgreSQL and PgBouncer refuse to run as root. */
export const UNPRIVILEGED: { uid?: number; gid?: number } =
  process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : {};

export function daemonDirectory(name: string): string {
  const directory = mkdtempSync(join(tmpdir(), `crewfloor-${name}-`));
  directories.push(directory);
  chownSync(directory, UNPRIVILEGED.uid ?? -1, UNPRIVILEGED.gid ?? -1);
  return directory;
}

export function program(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`${name} is not installed. "npm test" installs it, or names the package.`);
  return path;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Waits for a condition. The limit only guards against hanging. */
export async function until(what: string, holds: () => unknown, limitMs = 90_000): Promise<void> {
  const deadline = Date.now() + limitMs;
  for (let pause = 1; !(await holds()); pause = Math.min(pause * 2, 50)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await sleep(pause);
  }
}

export interface Daemon {
  stop(signal: NodeJS.Signals): Promise<void>;
}

/** Starts a server program in the foreground, and waits until it prints that it is ready. */
export async function startDaemon(name: string, args: string[], cwd: string, ready: RegExp): Promise<Daemon> {
  const child = spawn(program(name), args, {
    ...UNPRIVILEGED,
    cwd,
    env: { LC_ALL: "C" } as unknown as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
  });
  running.add(child);
  const exited = once(child, "exit").finally(() => running.delete(child));
  let output = "";
  let started = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      if (!started) output += chunk;
    });
  }
  await until(`${name} is ready`, () => {
    if (!running.has(child)) throw new Error(`${name} exited:\n${output}`);
    return ready.test(output);
  });
  started = true;
  return {
    async stop(signal) {
      child.kill(signal);
      await exited;
    },
  };
}
