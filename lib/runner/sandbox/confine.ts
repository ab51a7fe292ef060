import { existsSync, realpathSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { isInside, type Place, PROXY_VARIABLES, pick, type Walls } from "./place";

export interface Invocation {
  command: string[];
  cwd: string;
  env: Record<string, string>;
}

const LINUX = process.platform === "linux";

// The sandbox runtime allows reads by default. On Linux everything is hidden and the system's programs are given back.
const HIDDEN = LINUX ? ["/"] : ["/Users", "/Volumes", "/private/tmp", "/private/var/folders"];
const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix", "/snap"];

/** The runtime lets every sandbox write here, which would be a way from one to another. */
const SHARED_BY_DEFAULT = "/tmp/claude";

function runtimeDirectory(): string {
  return dirname(createRequire(import.meta.url).resolve("@anthropic-ai/sandbox-runtime/package.json"));
}

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Marked literal, or a folder named `[id]` would be read as a pattern. */
function existing(paths: string[]): { path: string; literal: true }[] {
  const real = paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
  return [...new Set(real)].map((path) => ({ path, literal: true }));
}

function loopbackPorts(walls: Walls): number[] {
  const ports = walls.hosts.map((host) => /^(?:127\.0\.0\.1|localhost):(\d+)$/.exec(host)?.[1]);
  return [...new Set(ports.filter(Boolean).map(Number))];
}

function settings(walls: Walls, tmp: string): SandboxRuntimeConfig {
  const nodeBin = dirname(process.execPath);
  const tools = [nodeBin, join(nodeBin, "../lib/node_modules"), join(runtimeDirectory(), "vendor")];
  const ports = loopbackPorts(walls);
  const allowWrite = existing([...walls.write, tmp]);
  const protect = existing(walls.protect).filter(({ path }) => allowWrite.some((root) => isInside(path, root.path)));
  return {
    network: {
      allowedDomains: [...new Set([...walls.hosts, ...ports.map((port) => `127.0.0.1:${port}`)])],
      deniedDomains: [],
      ...(!LINUX && { allowLocalPorts: ports }),
    },
    filesystem: {
      denyRead: [...HIDDEN, ...existing([...walls.hide, SHARED_BY_DEFAULT])],
      allowRead: existing([...SYSTEM, ...tools, ...walls.read, ...walls.write, tmp]),
      allowWrite,
      denyWrite: [...protect, ...existing([SHARED_BY_DEFAULT])],
    },
  };
}

/**
 * The sandbox has a loopback of its own, and its one way out is a proxy that Node 20's `fetch` ignores. So each allowed
 * port of the host's loopback is relayed to the same port inside, and the agent's own local servers still work.
 */
function relay(port: number): string {
  const way = `PROXY:localhost:127.0.0.1:${port},proxyport=3128,proxyauth=$proxy_auth`;
  const listening = `:${port.toString(16).toUpperCase().padStart(4, "0")} 00000000:0000 0A`;
  return [
    `socat TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr,backlog=128 "${way}" </dev/null >/dev/null 2>&1 &`,
    `until grep -q '${listening}' /proc/net/tcp || ! kill -0 $! 2>/dev/null; do sleep 0.01; done`,
  ].join("\n");
}

function innerScript(place: Place, walls: Walls, command: string[], tmp: string): string {
  const ports = LINUX ? loopbackPorts(walls) : [];
  // Nothing inside may listen below 1024, so such a port is left to the proxy.
  const direct = ports.every((port) => port >= 1024) ? "localhost,127.0.0.1,::1" : "";
  const env = { NO_PROXY: direct, no_proxy: direct, NODE_USE_ENV_PROXY: "1", ...place.env, TMPDIR: tmp };
  return [
    "unset CREWFLOOR_LAUNCH",
    `proxy_auth=\${GIT_SSH_COMMAND##*proxyauth=}; proxy_auth=\${proxy_auth%\\'}`,
    ...ports.map(relay),
    ...Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`),
    `cd ${quote(place.cwd)} && exec ${command.map(quote).join(" ")}`,
  ].join("\n");
}

/**
 * Wraps a command in the sandbox runtime, which keeps one policy a process and so is started anew for each launch.
 * It runs outside the walls, so it gets a home, a directory and a PATH that the agent cannot write. That also keeps
 * its placeholder dotfiles out of the agent's work.
 */
export async function confine(place: Place, walls: Walls, command: string[], scratch: string): Promise<Invocation> {
  const [own, tmp] = [join(scratch, "srt"), join(scratch, "tmp")];
  await Promise.all([mkdir(own), mkdir(tmp)]);
  const file = join(own, "settings.json");
  await writeFile(file, JSON.stringify(settings(walls, tmp)));
  const path = (place.outside.PATH ?? "")
    .split(delimiter)
    .filter((entry) => isAbsolute(entry) && !walls.write.some((writable) => isInside(entry, writable)));
  const runtime = join(runtimeDirectory(), "dist", "cli.js");
  return {
    command: [process.execPath, "--no-warnings", runtime, "--settings", file, "-c", 'eval "$CREWFLOOR_LAUNCH"'],
    cwd: own,
    env: {
      ...pick(place.outside, PROXY_VARIABLES),
      PATH: path.join(delimiter),
      HOME: own,
      TMPDIR: own,
      // Keys travel in the environment, since any user of the machine can read a command line.
      CREWFLOOR_LAUNCH: innerScript(place, walls, command, tmp),
    },
  };
}
