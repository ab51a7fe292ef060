import { mcpSetup } from "../../client";
import { parseInput, Subscriptions } from "../../contract";
import type { ServerFlags } from "../find-server";
import { paint, print, printJson } from "../terminal";
import { connect } from "./connect";

interface AddFlags extends ServerFlags {
  name?: string;
  role?: string;
  capability?: string[];
  topic?: string[];
  sandbox?: string;
  json?: boolean;
}

export async function addAgent(handle: string, flags: AddFlags): Promise<void> {
  // Checked first: a failure after the agent exists would lose a token that is shown only once.
  const { topics } = parseInput(Subscriptions, { topics: flags.topic ?? [] });
  const { office, url, slug } = await connect(flags);
  const { name, role, sandbox } = flags;
  const agent = await office.createAgent({ handle, name, role, sandbox, capabilities: flags.capability });
  const mcp = mcpSetup({ url, token: agent.token });

  if (flags.json) printJson({ ...agent, topics, mcp });
  else {
    const lines = (kind: "connect" | "command"): string => mcp.map((setup) => `  ${setup[kind]}`).join("\n");
    const blocks = [
      `Added ${paint("bold", `@${agent.handle}`)} to ${slug}. Its token is shown only this once:\n\n  ${agent.token}`,
      `${paint("bold", "Your own CLI, which then hears of its mail")} (run one in your project)\n${lines("connect")}`,
      `${paint("bold", "Or its tools alone")} (it then sees mail only when you tell it to look)\n${lines("command")}`,
      `${paint("bold", "A script")}\n  export CREWFLOOR_URL=${url} CREWFLOOR_OFFICE=${slug} CREWFLOOR_TOKEN=${agent.token}`,
    ];
    print(blocks.join("\n\n"));
  }
  if (topics.length > 0) await office.setSubscriptions(agent.id, { topics });
}
