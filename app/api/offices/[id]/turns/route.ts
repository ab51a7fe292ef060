import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { listTurns } from "@/lib/office/turns/list-turns";

export const GET = route(contract.listTurns, ({ ctx, query }) => listTurns(ctx, query));
