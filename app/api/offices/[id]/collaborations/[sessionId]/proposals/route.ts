import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { propose } from "@/lib/office/rooms/take-part-in-swarm";

export const POST = route(contract.propose, ({ ctx, params, body }) => propose(ctx, params.sessionId, body));
