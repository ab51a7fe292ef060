import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { getTurn } from "@/lib/office/turns/list-turns";

export const GET = route(contract.getTurn, ({ ctx, params }) => getTurn(ctx, params.turnId));
