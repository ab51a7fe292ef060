import { A2A_PROTOCOL_VERSION, AgentCard } from "@a2a-js/sdk";
import manifest from "../../package.json";
import { officeUrl, type PeerCall } from "./caller";

const MODES = ["text/plain", "application/json", "*/*"];

/** It holds only what a partner office may know of the agent, and so nothing of its prompt. */
export function agentCard({ ctx, agent }: PeerCall): AgentCard {
  const description = agent.role?.trim() || `@${agent.handle}, an agent in a Crewfloor office.`;
  const skills = [...new Set(agent.capabilities)].map((name) => ({
    id: name,
    name,
    description: `@${agent.handle} takes requests for ${name}.`,
    tags: [name],
  }));
  return AgentCard.fromJSON({
    name: agent.name,
    description,
    version: manifest.version,
    supportedInterfaces: [
      {
        url: `${officeUrl(ctx)}/agents/${agent.id}/a2a`,
        protocolBinding: "JSONRPC",
        protocolVersion: A2A_PROTOCOL_VERSION,
      },
    ],
    capabilities: { streaming: true, pushNotifications: false, extendedAgentCard: false },
    securitySchemes: {
      token: { httpAuthSecurityScheme: { scheme: "Bearer", description: "The token of a member of the office." } },
    },
    securityRequirements: [{ schemes: { token: {} } }],
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    // A card must have a skill.
    skills: skills.length > 0 ? skills : [{ id: "general", name: "general", description, tags: ["general"] }],
  });
}
