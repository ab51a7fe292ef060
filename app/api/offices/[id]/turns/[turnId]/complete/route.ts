import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { completeTurn } from "@/lib/office/turns/complete-turn";

export const POST = route(contract.completeTurn, ({ ctx, params, body }) => completeTurn(ctx, params.turnId, body));
