import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { variableFor } from "../adapters/model-providers";
import { keyAdvice, keysOf, PROFILES } from "../adapters/profiles";
import { sharedSignIn } from "../adapters/shared-sign-in";
import type { Environment } from "../sandbox/place";
import { originalHandle } from "../team/copies";
import type { Layout } from "../team/layout";
import { userHome } from "../team/read-team";
import type { TeamAgent, TeamSandbox } from "../team/team-schema";

/** The folder that holds the result of an agent's sign-in, if it has one. */
export function savedSignIn(
  sandbox: TeamSandbox,
  agent: TeamAgent,
  layout: Layout,
  env: Environment,
): string | undefined {
  const files = PROFILES[agent.adapter].login?.credentials ?? [];
  const shared = sharedSignIn(layout, sandbox, agent);
  if (shared && files.some((file) => existsSync(join(shared, basename(file))))) return shared;
  const original = { ...agent, handle: originalHandle(sandbox, agent) };
  const home = sandbox.isolation === "permissive" ? userHome(env) : layout.home(original);
  return files.some((file) => existsSync(join(home, file))) ? home : undefined;
}

/** Whether a vendor's agent seems to have a key or a sign-in. Only a hint: a keychain or a gateway may serve instead. */
export function findCredentials(
  sandbox: TeamSandbox,
  agent: TeamAgent,
  layout: Layout,
  env: Environment,
): { found: boolean; detail: string } {
  const keys = keysOf(agent);
  const key = keys.find((name) => variableFor(sandbox, name, env));
  if (key) return { found: true, detail: `${key} is set.` };
  const saved = savedSignIn(sandbox, agent, layout, env);
  return saved
    ? { found: true, detail: `It has a saved sign-in in ${saved}.` }
    : {
        found: false,
        detail: `Run "crewfloor agent login ${originalHandle(sandbox, agent)}", or ${keyAdvice(agent)}.`,
      };
}
