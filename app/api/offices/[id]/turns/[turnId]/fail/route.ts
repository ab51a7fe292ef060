import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { failTurn } from "@/lib/office/turns/fail-turn";

export const POST = route(contract.failTurn, ({ ctx, params, body }) => failTurn(ctx, params.turnId, body));
