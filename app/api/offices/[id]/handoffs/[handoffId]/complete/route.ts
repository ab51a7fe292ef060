import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { completeHandoff } from "@/lib/office/handoffs/complete-handoff";

export const POST = route(contract.completeHandoff, ({ ctx, params, body }) =>
  completeHandoff(ctx, params.handoffId, body),
);
