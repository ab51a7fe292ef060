import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, existsSync } from "node:fs";
import { copyFile, lstat, mkdir, mkdtemp, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { CrewfloorError, handleKey } from "@/lib/contract";
import { adapterCommand, isInstalled, isVendor } from "../adapters/install-adapter";
import { keyAdvice, PROFILES } from "../adapters/profiles";
import { sharedSignIn } from "../adapters/shared-sign-in";
import { type Environment, PROXY_VARIABLES, pick } from "../sandbox/place";
import type { Layout } from "../team/layout";
import { type Team, userHome } from "../team/read-team";
import { agentsOf } from "../team/team-schema";

/** What a sign-in needs to draw in a terminal, open a browser and reach its vendor. */
const TERMINAL = ["PATH", "TERM", "LANG", "DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "NO_BROWSER", ...PROXY_VARIABLES];

async function runInTerminal([program, ...args]: [string, ...string[]], cwd: string, env: Environment): Promise<void> {
  const child = spawn(program, args, { cwd, env: env as NodeJS.ProcessEnv, stdio: "inherit" });
  // Ctrl-C reaches the child too, and is how one leaves Gemini once signed in.
  const leaveToChild = (): void => {};
  process.on("SIGINT", leaveToChild);
  const [code, signal] = await once(child, "exit").finally(() => process.off("SIGINT", leaveToChild));
  if (code !== 0 && signal !== "SIGINT") throw new Error(`The sign-in ended with ${signal ?? `code ${code}`}.`);
}

/** The agent has written its home, so a link that it left there is removed and not followed. */
async function copyIntoHome(source: string, home: string, file: string): Promise<void> {
  const folder = join(home, dirname(file));
  if (!(await lstat(folder).catch(() => undefined))?.isDirectory()) await rm(folder, { force: true });
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await rm(join(home, file), { recursive: true, force: true });
  await copyFile(source, join(home, file), constants.COPYFILE_EXCL);
}

/**
 * Runs the vendor's own sign-in for an agent and its copies, and gives the folder that holds the result. A sign-in needs a browser, so
 * it runs with no sandbox; it therefore runs in an empty home, where no hook of the agent's is, and its files are copied.
 */
export async function signIn(
  team: Team,
  layout: Layout,
  env: Environment,
  handle: string,
  extra: string[],
): Promise<string> {
  const all = team.sandboxes.flatMap((sandbox) => agentsOf(sandbox).map((agent) => ({ sandbox, agent })));
  const { sandbox, agent } = all.find((entry) => handleKey(entry.agent.handle) === handleKey(handle)) ?? {};
  if (!sandbox || !agent) {
    const known = all.map((entry) => entry.agent.handle).join(", ");
    throw new CrewfloorError("not_found", `The team file has no agent "${handle}". It has: ${known}.`);
  }
  const { adapter } = agent;
  const { login } = PROFILES[adapter];
  if (!isVendor(adapter) || !login) {
    throw new CrewfloorError("invalid_request", `${agent.handle} has no vendor's sign-in. Pass its key with "env".`);
  }
  if (!isInstalled(layout.adapters, adapter)) {
    throw new CrewfloorError("not_found", `The ${adapter} adapter is missing. Run "crewfloor init --install".`);
  }
  const command: [string, ...string[]] = [
    ...adapterCommand(layout.adapters, adapter, login.bin),
    ...login.args,
    ...extra,
  ];
  if (sandbox.isolation === "permissive") {
    await runInTerminal(command, userHome(env), env);
    return userHome(env);
  }

  const shared = sharedSignIn(layout, sandbox, agent);
  const position = agentsOf(sandbox).indexOf(agent);
  const copies = team.sandboxes.filter(({ entry }) => entry === sandbox.entry);
  const homes = copies.map((copy) => layout.home(agentsOf(copy)[position] ?? agent));
  for (const folder of shared ? [shared, ...homes] : homes) await mkdir(folder, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(join(layout.root, "sign-in-"));
  try {
    await runInTerminal(command, staging, { ...pick(env, TERMINAL), HOME: staging });
    const made = [...login.credentials, ...login.settings].filter((file) => existsSync(join(staging, file)));
    if (!login.credentials.some((file) => made.includes(file))) {
      throw new Error(`The sign-in left no credentials file. Try again, or ${keyAdvice(agent)}.`);
    }
    for (const file of made) {
      const source = join(staging, file);
      if (shared && login.credentials.includes(file)) await copyIntoHome(source, shared, basename(file));
      else for (const home of homes) await copyIntoHome(source, home, file);
    }
    return shared ?? layout.home(agent);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
