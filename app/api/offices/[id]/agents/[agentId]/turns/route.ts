import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { startTurn } from "@/lib/office/turns/start-turn";

export const POST = route(contract.startTurn, ({ ctx, params, body }) => startTurn(ctx, params.agentId, body));
