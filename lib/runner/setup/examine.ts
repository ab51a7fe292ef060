import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  adapterCommand,
  adapterDirectory,
  isInstalled,
  isVendor,
  PINNED,
  type Vendor,
} from "../adapters/install-adapter";
import { checkSandbox, trialPlace } from "../sandbox/check-sandbox";
import type { Environment } from "../sandbox/place";
import { type Surroundings, workPlace } from "../sandbox/place-for";
import { runToEnd } from "../sandbox/run-to-end";
import { hideGiven } from "../secrets/given-secrets";
import { machineProblems } from "../team/check-machine";
import { Layout } from "../team/layout";
import { readTeam, type Team } from "../team/read-team";
import { DEFAULT_TEAM_FILE } from "../team/team-file-name";
import { agentsOf, type TeamAgent, type TeamSandbox } from "../team/team-schema";
import { findCredentials } from "./find-credentials";
import { tryCommand } from "./try-command";
import { inTrialSurroundings, tryWorkingDirectory } from "./try-working-directory";

export interface Finding {
  check: string;
  status: "ok" | "warning" | "failed";
  /** What was seen; unless all is well, with the remedy. */
  detail: string;
}

const VERSION_TIMEOUT_MS = 60_000;

export async function finding(check: string, look: () => Promise<string>): Promise<Finding> {
  try {
    return { check, status: "ok", detail: await look() };
  } catch (error) {
    return { check, status: "failed", detail: hideGiven((error as Error).message) };
  }
}

/** Starts the adapter with no network and an empty home, so that looking signs nothing in and spends nothing. */
async function tryAdapter(vendor: Vendor, { adapters }: Layout, sandboxed: boolean, env: Environment): Promise<string> {
  const { name, version } = PINNED[vendor];
  if (!sandboxed) return `${name} ${version} is installed.`;
  const home = await mkdtemp(join(tmpdir(), "crewfloor-check-"));
  try {
    const directory = adapterDirectory(adapters, vendor);
    const command = [...adapterCommand(adapters, vendor), "--version"];
    const signal = AbortSignal.timeout(VERSION_TIMEOUT_MS);
    const exit = await runToEnd(trialPlace(home, [directory], env), command, { signal });
    if (exit.code === 0) return `${name} ${version} starts in a sandbox.`;
    throw new Error(`${exit.description}\nRemove ${directory}, and run "crewfloor init --install".`);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

function credentials(sandbox: TeamSandbox, agent: TeamAgent, layout: Layout, env: Environment): Finding {
  const { found, detail } = findCredentials(sandbox, agent, layout, env);
  return {
    check: `Sign-in of ${agent.handle}`,
    status: found ? "ok" : "warning",
    detail: found ? detail : `None found. ${detail}`,
  };
}

async function* examineAgents(
  team: Team,
  layout: Layout,
  sandboxed: boolean,
  env: Environment,
): AsyncGenerator<Finding> {
  const tried = new Set<Vendor>();
  for (const sandbox of team.sandboxes.filter(({ number }) => number === 1)) {
    for (const agent of agentsOf(sandbox)) {
      const vendor = agent.adapter;
      if (!isVendor(vendor) || !isInstalled(layout.adapters, vendor)) continue;
      if (!tried.has(vendor))
        yield await finding(`Adapter ${vendor}`, () => tryAdapter(vendor, layout, sandboxed, env));
      tried.add(vendor);
      yield credentials(sandbox, agent, layout, env);
    }
  }
}

function warned(found: Finding, warnings: string[]): Finding {
  return warnings.length > 0 ? { ...found, status: "warning", detail: warnings.join("\n") } : found;
}

async function* examineSandbox(around: Surroundings, sandbox: TeamSandbox, dataDir: string): AsyncGenerator<Finding> {
  const programs = agentsOf(sandbox).filter(({ adapter }) => !isVendor(adapter));
  if (!sandbox.repo && programs.length === 0) return;
  let warnings: string[] = [];
  const made = await finding(`Working directory of ${sandbox.name}`, async () => {
    warnings = await tryWorkingDirectory(around, sandbox, dataDir);
    return `The base was checked out${sandbox.setup ? ", and setup passed" : ""}.`;
  });
  if (sandbox.repo || made.status === "failed") yield warned(made, warnings);
  if (made.status === "failed") return;

  const place = workPlace(around, sandbox, sandbox.primary);
  for (const agent of programs) {
    let warning: string | undefined;
    const found = await finding(`Command of ${agent.handle}`, async () => {
      warning = await tryCommand(place, agent);
      return agent.adapter === "acp"
        ? "It starts, and speaks ACP."
        : "Nothing that it names is missing. It was not run.";
    });
    const unsure = found.status === "failed" && sandbox.workdir && sandbox.setup;
    yield warned(
      found,
      unsure ? [found.detail, 'Its "setup", which was not run, may provide that.'] : warning ? [warning] : [],
    );
  }
}

async function* examineSandboxes(
  team: Team,
  dataDir: string,
  sandboxed: boolean,
  env: Environment,
): AsyncGenerator<Finding> {
  for (const sandbox of team.sandboxes) {
    if (sandbox.number > 1 || !(sandboxed || sandbox.isolation === "permissive")) continue;
    yield* inTrialSurroundings(team, dataDir, env, (around) => examineSandbox(around, sandbox, dataDir));
  }
}

/** Checks all that running a team needs of this machine. It keeps nothing, and calls no vendor. */
export async function* examine(file: string | undefined, dataDir: string, env: Environment): AsyncGenerator<Finding> {
  let team: Team | undefined;
  let valid = false;
  if (file) {
    yield await finding("Team file", async () => {
      team = await readTeam(file, env);
      const problems = await machineProblems(team, team.sandboxes, new Layout(dataDir, team.file, env), env);
      if (problems.length > 0) throw team.refuse(problems);
      valid = true;
      return `${file} is valid, with ${team.sandboxes
        .flatMap(agentsOf)
        .map(({ handle }) => handle)
        .join(", ")}.`;
    });
  } else {
    const detail = `There is no ${DEFAULT_TEAM_FILE}. Run "crewfloor init" to write one.`;
    yield { check: "Team file", status: "warning", detail };
  }

  const sandbox = await finding("Sandbox", () =>
    checkSandbox(env).then(() => "One was launched, and hid a file outside."),
  );
  const needed = team?.sandboxes.some(({ isolation }) => isolation !== "permissive") ?? true;
  yield sandbox.status === "failed" && !needed ? { ...sandbox, status: "warning" } : sandbox;
  if (team && valid) yield* examineSandboxes(team, dataDir, sandbox.status === "ok", env);
  if (team) yield* examineAgents(team, new Layout(dataDir, team.file, env), sandbox.status === "ok", env);
}
