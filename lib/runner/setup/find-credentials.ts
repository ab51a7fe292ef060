import { existsSync } from "node:fs";
import { join } from "node:path";
import { PROFILES } from "../adapters/profiles";
import type { Environment } from "../sandbox/place";
import { modelVariables } from "../sandbox/place-for";
import type { Layout } from "../team/layout";
import { userHome } from "../team/read-team";
import type { TeamAgent, TeamSandbox } from "../team/team-schema";

/** Whether a vendor's agent seems to have a key or a sign-in. Only a hint: a keychain or a gateway may serve instead. */
export function findCredentials(
  sandbox: TeamSandbox,
  agent: TeamAgent,
  layout: Layout,
  env: Environment,
): { found: boolean; detail: string } {
  const { keys, login } = PROFILES[agent.adapter];
  const key = keys.find((name) => modelVariables(sandbox, agent, env)[name]);
  if (key) return { found: true, detail: `${key} is set.` };
  const home = sandbox.isolation === "permissive" ? userHome(env) : layout.home(agent);
  return login?.credentials.some((file) => existsSync(join(home, file)))
    ? { found: true, detail: `It has a saved sign-in in ${home}.` }
    : { found: false, detail: `Run "crewfloor agent login ${agent.handle}", or set ${keys[0]}.` };
}
