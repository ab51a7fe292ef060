import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { watchInbox } from "@/lib/office/turns/watch-inbox";

export const POST = route(contract.watchInbox, ({ ctx, params, body }) => watchInbox(ctx, params.agentId, body));
