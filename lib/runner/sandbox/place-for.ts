import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { adapterDirectory, isVendor } from "../adapters/install-adapter";
import { PROFILES } from "../adapters/profiles";
import { sharedSignIn } from "../adapters/shared-sign-in";
import { identity } from "../git/local-git";
import type { Layout } from "../team/layout";
import { type Team, userHome } from "../team/read-team";
import { agentsOf, asksPermission, type TeamAgent, type TeamSandbox } from "../team/team-schema";
import { findOnPath } from "./find-on-path";
import { HELD_BY_FILES } from "./hold-protected";
import type { HostGate } from "./host-gate";
import { type Environment, hostAndPort, isInside, type Place, PROXY_VARIABLES, pick, type Walls } from "./place";
import type { SpareProxies } from "./spare-proxies";

/** What all of a team's sandboxes have in common. */
export interface Surroundings {
  team: Team;
  layout: Layout;
  serverUrl: string;
  env: Environment;
  /** The real data directory, when `layout` is a trial one. */
  alsoHidden?: string[];
  /** Absent where there is no server to ask about unlisted hosts. */
  hostGate?: HostGate;
  /** Absent where few sandboxes are launched. */
  spares?: SpareProxies;
}

const HARMLESS = ["LANG", "LC_ALL", "LC_CTYPE", "TZ", "USER", "LOGNAME"];

/** How a program with no sandbox finds the user's logins and their way to the network. */
const UNSANDBOXED = [...PROXY_VARIABLES, "SHELL", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "NODE_EXTRA_CA_CERTS"];

/** What the user's own tools would run, outside any sandbox, from a directory that is worked on in place. */
export const RUN_BY_THE_USER = [
  ".git/hooks",
  ".git/config",
  ".vscode",
  ".idea",
  ".claude",
  ".codex",
  ".gemini",
  ".mcp.json",
  ".opencode",
  ...HELD_BY_FILES,
];

/** Git shows a file that holds a missing one's place, so only a user who has opencode gets those. */
function protectedIn(workdir: string, env: Environment): string[] {
  const needless = (name: string): boolean =>
    HELD_BY_FILES.includes(name) && !existsSync(join(workdir, name)) && !findOnPath("opencode", env.PATH);
  return RUN_BY_THE_USER.filter((name) => !needless(name)).map((name) => join(workdir, name));
}

function listedVariables(sandbox: TeamSandbox, env: Environment): Record<string, string> {
  const assigned = sandbox.env.filter((entry) => entry.includes("=")).map((entry) => entry.split(/=([\s\S]*)/, 2));
  return { ...pick(env, sandbox.env), ...Object.fromEntries(assigned) };
}

/** The variables that an agent is given for its model. */
function modelVariables(sandbox: TeamSandbox, agent: TeamAgent, env: Environment): Record<string, string> {
  const { keys, variables = [], baseUrlVariable = "" } = PROFILES[agent.adapter];
  return pick({ ...env, ...listedVariables(sandbox, env) }, [...keys, ...variables, baseUrlVariable]);
}

function wallsFor(around: Surroundings, sandbox: TeamSandbox, agent: TeamAgent, hosts: string[]): Walls {
  const { team, layout, env } = around;
  const work = layout.work(sandbox, agent);
  // A clone borrows its objects from its sandbox's mirror, and cannot be read without it.
  const othersWork = team.sandboxes.flatMap((other) => [
    ...agentsOf(other).map((teammate) => layout.work(other, teammate)),
    ...(other.repo ? [layout.origin(other)] : []),
  ]);
  const writable = [work, ...sandbox.write];
  // A path under a writable one needs no rule, and the agent could swap it for a link to anywhere.
  const outermost = (path: string): boolean => !writable.some((other) => other !== path && isInside(path, other));
  return {
    read: [
      layout.origin(sandbox),
      layout.received(agent),
      ...(isVendor(agent.adapter) ? [adapterDirectory(layout.adapters, agent.adapter)] : []),
      ...(sandbox.isolation === "moderate" ? othersWork : []),
      ...sandbox.read.filter(outermost),
    ],
    write: [
      layout.home(agent),
      ...(sandbox.workdir && !outermost(work) ? [] : [work]),
      ...sandbox.write.filter(outermost),
    ],
    hide: [layout.dataDir, userHome(env), ...(around.alsoHidden ?? [])],
    protect: [team.file, ...(sandbox.workdir ? protectedIn(work, env) : [])],
    hosts: [...hosts, ...sandbox.network],
    mayConnect: around.hostGate?.(sandbox),
    spares: around.spares,
  };
}

/** Where an agent's `setup` and git commands run: its own sandbox, with no token and no key. */
export function workPlace(around: Surroundings, sandbox: TeamSandbox, agent: TeamAgent): Place {
  const { layout, env } = around;
  const sandboxed = sandbox.isolation !== "permissive";
  return {
    cwd: layout.work(sandbox, agent),
    env: {
      ...pick(env, sandboxed ? HARMLESS : [...HARMLESS, ...UNSANDBOXED]),
      // The user's own directories may be hidden inside.
      PATH: [env.PATH, dirname(process.execPath), ...(sandboxed ? ["/usr/bin", "/bin"] : [])]
        .filter(Boolean)
        .join(delimiter),
      HOME: sandboxed ? layout.home(agent) : userHome(env),
      TERM: "dumb",
      ...identity(agent.handle),
      ...listedVariables(sandbox, env),
    },
    limits: sandbox.limits,
    borrowed: [...(sandbox.workdir ? [sandbox.workdir] : []), ...sandbox.write],
    walls: sandboxed ? wallsFor(around, sandbox, agent, []) : null,
    outside: env,
  };
}

/** Where the agent itself runs: that, with its model's key and hosts, and the way to its office. */
export function agentPlace(around: Surroundings, sandbox: TeamSandbox, agent: TeamAgent, own: Place["env"]): Place {
  const place = workPlace(around, sandbox, agent);
  const profile = PROFILES[agent.adapter];
  const given = { ...modelVariables(sandbox, agent, around.env), ...place.env };
  const signInFolder = sharedSignIn(around.layout, sandbox, agent);
  const choices = {
    model: agent.model,
    sandboxed: place.walls !== null,
    inPlace: Boolean(sandbox.workdir),
    asks: asksPermission(sandbox),
    signInFolder,
    env: given,
  };
  const baseUrl = given[profile.baseUrlVariable ?? ""];
  const hosts = [hostAndPort(around.serverUrl), ...(baseUrl ? [hostAndPort(baseUrl)] : profile.hosts)];
  const walls = place.walls && {
    ...wallsFor(around, sandbox, agent, hosts),
    mayConnect: around.hostGate?.(sandbox, agent),
  };
  return {
    ...place,
    env: { ...profile.env?.(choices), ...given, ...own, CREWFLOOR_OUTBOX: around.layout.outbox(agent) },
    walls: walls && signInFolder ? { ...walls, write: [...walls.write, signInFolder] } : walls,
  };
}
