import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { listEvents } from "@/lib/office/oversight/events/list-events";

// A call that asks for a stream never reaches Next. `lib/http/serve-stream.ts` answers it.
export const GET = route(contract.listEvents, ({ ctx, query }) => listEvents(ctx, query));
