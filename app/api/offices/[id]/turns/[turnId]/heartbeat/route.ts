import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { heartbeatTurn } from "@/lib/office/turns/heartbeat-turn";

export const POST = route(contract.heartbeatTurn, ({ ctx, params, body }) => heartbeatTurn(ctx, params.turnId, body));
