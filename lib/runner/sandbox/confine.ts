import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { holdProtected } from "./hold-protected";
import { type Environment, isInside, type Place, PROXY_VARIABLES, pick, type Walls } from "./place";
import { SandboxProxy } from "./proxy";
import type { Invocation } from "./spawn-tied";
import { systemSecrets } from "./system-secrets";

/** A sandbox that is ready to start, and the proxy that it has to itself. */
export interface Confined {
  invocation: Invocation;
  proxy: SandboxProxy;
  /** Whether the walls of a sandbox that started now would be these, around the same files and folders. */
  isCurrent(): Promise<boolean>;
}

interface Inside {
  command: string[];
  tmp: string;
  held: boolean;
}

const LINUX = process.platform === "linux";

// The sandbox runtime allows reads by default. On Linux everything is hidden and the system's programs are given back.
const HIDDEN = LINUX ? ["/"] : ["/Users", "/Volumes", "/private/tmp", "/private/var/folders"];
export const SYSTEM: string[] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix", "/snap"];

/** The runtime lets every sandbox write here, which would be a way from one to another. */
const SHARED_BY_DEFAULT = "/tmp/claude";

const PROXY_PORT = 3128;

/** The runtime's helper programs. Its code is bundled, so it has to be told where they are. */
function helpersDirectory(): string {
  return join(dirname(createRequire(import.meta.url).resolve("@anthropic-ai/sandbox-runtime/package.json")), "vendor");
}

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

function real(paths: string[]): string[] {
  return [...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path)))];
}

/** Or a folder named `[id]` would be read as a pattern. */
function literal(paths: string[]): { path: string; literal: true }[] {
  return paths.map((path) => ({ path, literal: true }));
}

/**
 * The runtime mounts a readable directory over any writable one inside it, unless something hidden lies between.
 * Such a directory is therefore given entry by entry.
 */
function sparing(writable: string[], hidden: string[], path: string): string[] {
  const between = hidden.filter((other) => other !== path && isInside(other, path));
  const covers = (inner: string): boolean => isInside(inner, path) && !between.some((other) => isInside(inner, other));
  if (writable.includes(path) || !writable.some(covers)) return [path];
  const entries = readdirSync(path, { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink());
  const below = entries.map(({ name }) => join(path, name)).filter((entry) => !hidden.includes(entry));
  return below.flatMap((entry) => sparing(writable, hidden, entry));
}

function loopbackPorts(walls: Walls): number[] {
  const ports = walls.hosts.map((host) => /^(?:127\.0\.0\.1|localhost):(\d+)$/.exec(host)?.[1]);
  return [...new Set(ports.filter(Boolean).map(Number))];
}

function settings(walls: Walls, tmp: string): SandboxRuntimeConfig {
  const nodeBin = dirname(process.execPath);
  const helpers = helpersDirectory();
  const tools = [nodeBin, join(nodeBin, "../lib/node_modules"), helpers];
  const ports = loopbackPorts(walls);
  const [writable, hidden] = [real([...walls.write, tmp]), real(walls.hide)];
  const readable = real([...SYSTEM, ...tools, ...walls.read]).flatMap((path) => sparing(writable, hidden, path));
  const protect = holdProtected(walls.protect, writable);
  return {
    seccomp: { applyPath: join(helpers, "seccomp", process.arch, "apply-seccomp") },
    javaAgentJarPath: join(helpers, "java-proxy-agent", "srt-proxy-agent.jar"),
    network: {
      allowedDomains: [...new Set([...walls.hosts, ...ports.map((port) => `127.0.0.1:${port}`)])],
      deniedDomains: [],
      ...(!LINUX && { allowLocalPorts: ports }),
    },
    filesystem: {
      denyRead: [...HIDDEN, ...literal([...hidden, ...real([SHARED_BY_DEFAULT])])],
      allowRead: literal([...readable, ...writable]),
      allowWrite: literal(writable),
      denyWrite: literal([...protect, ...real([SHARED_BY_DEFAULT])]),
    },
  };
}

/**
 * The sandbox has a loopback of its own, and its one way out is a proxy that Node 20's `fetch` ignores. So each allowed
 * port of the host's loopback is relayed to the same port inside, and the agent's own local servers still work.
 */
function relay(port: number): string {
  const way = `PROXY:localhost:127.0.0.1:${port},proxyport=${PROXY_PORT},proxyauth=$proxy_auth`;
  return `socat TCP4-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr,backlog=128 "${way}" </dev/null >/dev/null 2>&1 &`;
}

/** The relays and the proxy's own start in the background, and a quick command would get there first. */
function untilListening(port: number): string {
  const socket = `:${port.toString(16).toUpperCase().padStart(4, "0")} 0*:0000 0A`;
  return `for _ in {1..500}; do grep -qs '${socket}' /proc/net/tcp /proc/net/tcp6 && break; sleep 0.01; done`;
}

function innerScript(place: Place, walls: Walls, { command, tmp, held }: Inside): string {
  const ports = LINUX ? loopbackPorts(walls) : [];
  const relayed = ports.filter((port) => port >= 1024);
  // Nothing inside may listen below 1024, so such a port is left to the proxy.
  const direct = relayed.length === ports.length ? "localhost,127.0.0.1,::1" : "";
  const env = { NO_PROXY: direct, no_proxy: direct, NODE_USE_ENV_PROXY: "1", ...place.env, TMPDIR: tmp };
  return [
    "unset CREWFLOOR_LAUNCH",
    `proxy_auth=\${GIT_SSH_COMMAND##*proxyauth=}; proxy_auth=\${proxy_auth%\\'}`,
    ...relayed.map(relay),
    ...(LINUX && (walls.hosts.length > 0 || walls.mayConnect) ? [PROXY_PORT, ...relayed] : []).map(untilListening),
    ...(held ? ["read -r _ || exit 1"] : []),
    ...Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`),
    `cd ${quote(place.cwd)} && exec ${command.map(quote).join(" ")}`,
  ].join("\n");
}

function startProxy(walls: Walls, outside: Environment): Promise<SandboxProxy> {
  const path = (outside.PATH ?? "")
    .split(delimiter)
    .filter((entry) => isAbsolute(entry) && !walls.write.some((writable) => isInside(entry, writable)));
  return SandboxProxy.start(path.join(delimiter), pick(outside, PROXY_VARIABLES), walls.mayConnect);
}

/** A mount stays with the folder that it was made on, even if another takes that one's name. */
function identityOf({ filesystem }: SandboxRuntimeConfig): string {
  const { denyRead, allowRead = [], denyWrite } = filesystem;
  const inodes = [...denyRead, ...allowRead, ...denyWrite].map((entry) => {
    const found = statSync(typeof entry === "string" ? entry : entry.path, { throwIfNoEntry: false });
    return [found?.dev, found?.ino];
  });
  return JSON.stringify([filesystem, inodes]);
}

async function through(proxy: SandboxProxy, walls: Walls, script: string, tmp: string): Promise<Confined> {
  const settingsNow = async (): Promise<SandboxRuntimeConfig> => {
    const listed = real([...walls.read, ...walls.write]);
    const secrets = (await systemSecrets()).filter((secret) => !listed.some((opened) => isInside(secret, opened)));
    return settings({ ...walls, read: [...walls.read, ...proxy.needs], hide: [...walls.hide, ...secrets] }, tmp);
  };
  try {
    const given = await settingsNow();
    const identity = identityOf(given);
    const line = await proxy.wrap(given, 'eval "$CREWFLOOR_LAUNCH"');
    const { cwd, env } = proxy.surroundings;
    // Keys travel in the environment, since any user of the machine can read a command line.
    const invocation = { command: ["/bin/sh", "-c", line], cwd, env: { ...env, CREWFLOOR_LAUNCH: script } };
    return { proxy, invocation, isCurrent: async () => identityOf(await settingsNow()) === identity && proxy.running };
  } catch (error) {
    await proxy.stop();
    throw error;
  }
}

/** Wraps a command in a new sandbox, whose walls are worked out from the files as they are now. */
export async function confine(place: Place, walls: Walls, inside: Inside): Promise<Confined> {
  const [script, { tmp }] = [innerScript(place, walls, inside), inside];
  const spare = walls.spares?.take(walls);
  // While it waited, it may have been killed or have lost its files to a cleaning of /tmp.
  const confined = spare && (await through(spare, walls, script, tmp).catch(() => undefined));
  return confined ?? through(await startProxy(walls, place.outside), walls, script, tmp);
}
