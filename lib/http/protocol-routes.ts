import { OFFICE, type RouteSpec } from "@/lib/contract";

/** Served beside the contract's routes, since other protocols define their bodies. */
export const protocolRoutes: Record<"mcp" | "a2a" | "agentCard", RouteSpec> = {
  mcp: {
    method: "POST",
    path: "/api/mcp",
    summary: "Speaks the Model Context Protocol, over Streamable HTTP. Agents only.",
    produces: ["application/json", "text/event-stream"],
  },
  a2a: {
    method: "POST",
    path: `${OFFICE}/agents/:agentId/a2a`,
    summary: "Speaks A2A 1.0 for an agent, over JSON-RPC. It takes a token, whose holder writes as an agent.",
    produces: ["application/json", "text/event-stream"],
  },
  agentCard: {
    method: "GET",
    path: `${OFFICE}/agents/:agentId/a2a/.well-known/agent-card.json`,
    summary: "An agent's A2A card. It takes a token.",
    produces: ["application/json"],
  },
};
