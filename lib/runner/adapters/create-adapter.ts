import { agentPlace, type Surroundings } from "../sandbox/place-for";
import { savedSignIn } from "../setup/find-credentials";
import { originalHandle } from "../team/copies";
import type { TeamAgent, TeamSandbox } from "../team/team-schema";
import { AcpAdapter } from "./acp-adapter";
import type { Adapter } from "./adapter";
import { CommandAdapter } from "./command-adapter";
import { adapterCommand, isVendor } from "./install-adapter";
import { withProvider } from "./model-providers";
import { keysOf, PROFILES } from "./profiles";
import { Sessions } from "./sessions";
import { sharedSignIn, withSharedSignIn } from "./shared-sign-in";

/** An agent of the team file, as the server knows it. */
export interface Enrolled {
  id: string;
  token: string;
  office: string;
  agent: TeamAgent;
  sandbox: TeamSandbox;
}

export function createAdapter(around: Surroundings, { id, token, office, agent, sandbox }: Enrolled): Adapter {
  const { layout, serverUrl } = around;
  const { adapter } = agent;
  const access = { CREWFLOOR_URL: serverUrl, CREWFLOOR_TOKEN: token, CREWFLOOR_OFFICE: office };
  // A vendor's CLI reaches the office through MCP, so its shell commands need no token.
  const place = agentPlace(around, withProvider(sandbox, agent, around.env), agent, isVendor(adapter) ? {} : access);
  if (adapter === "command") return new CommandAdapter(place, [agent.command ?? []].flat(), agent.input);

  const profile = PROFILES[adapter];
  const program = isVendor(adapter)
    ? [...adapterCommand(layout.adapters, adapter), ...(profile.args?.(agent.model) ?? [])]
    : [agent.command ?? []].flat();
  const script = place.walls && profile.prepareHome;
  const command = script ? ["/bin/sh", "-c", `${script}\nexec "$@"`, "sh", ...program] : program;
  const signInFolder = sharedSignIn(layout, sandbox, agent);
  const key = keysOf(agent).find((name) => place.env[name]);
  return new AcpAdapter({
    account: { login: profile.login && originalHandle(sandbox, agent), key, timeZone: place.env.TZ },
    // Choosing a method makes Gemini delete the saved sign-in of another, so it is done only where there is none.
    keyMethod: () => (key && !savedSignIn(sandbox, agent, layout, around.env) ? profile.keyMethod : undefined),
    profile,
    place,
    command: signInFolder ? withSharedSignIn(signInFolder, sandbox, agent, command) : command,
    mcp: { url: `${serverUrl}/api/mcp`, token },
    sessions: agent.session === "fresh" ? undefined : new Sessions(layout.stateOf(id), adapter),
  });
}
