import { AgentCard } from "@a2a-js/sdk";
import { errorResponse } from "@/lib/http/error-response";
import { currentExchange } from "@/lib/http/exchange";
import { agentCard } from "./agent-card";
import { identifyPeer, placeCall } from "./caller";

export async function serveAgentCard(request: Request): Promise<Response> {
  const exchange = currentExchange();
  try {
    const call = await placeCall(request, exchange, await identifyPeer(request, exchange));
    return Response.json(AgentCard.toJSON(agentCard(call)));
  } catch (error) {
    return errorResponse(error, exchange);
  }
}
