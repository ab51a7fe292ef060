import type { MayConnect } from "./proxy-messages";
import type { SpareProxies } from "./spare-proxies";

export interface Limits {
  memory_mb: number | null;
  cpu_s: number | null;
  turn_s: number | null;
  processes: number | null;
  disk_mb: number | null;
}

export const NO_LIMITS: Limits = { memory_mb: null, cpu_s: null, turn_s: null, processes: null, disk_mb: null };

export type Environment = Record<string, string | undefined>;

/** What the operating system lets a process reach. All paths are absolute. */
export interface Walls {
  read: string[];
  write: string[];
  /** Hidden even where they lie inside a path of `read` or `write`. */
  hide: string[];
  /** Read-only even where they lie inside a path of `write`. */
  protect: string[];
  /** Names or addresses, each with an optional port. */
  hosts: string[];
  /** Without it, every other host is refused. */
  mayConnect?: MayConnect | undefined;
  /** Without it, each sandbox has its proxy started for it. */
  spares?: SpareProxies | undefined;
}

/** Where an agent's processes run. */
export interface Place {
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Record<string, string>;
  limits: Limits;
  /** The user's own directories that it writes. Only their growth counts towards `disk_mb`. */
  borrowed?: string[];
  /** `null` only where the team file says `permissive`. */
  walls: Walls | null;
  /** The runner's own environment, in which the sandbox's tools are found. It does not reach the agent. */
  outside: Environment;
}

/** The variables of `names` that are set. */
export function pick(env: Environment, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])));
}

export const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"];

export function hostAndPort(address: string): string {
  const url = new URL(address);
  return `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;
}

export function isInside(path: string, directory: string): boolean {
  return `${path}/`.startsWith(directory.replace(/\/?$/, "/"));
}
