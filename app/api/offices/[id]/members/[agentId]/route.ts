import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { removeMember } from "@/lib/office/members/remove-member";
import { updateMember } from "@/lib/office/members/update-member";

export const PATCH = route(contract.updateMember, ({ ctx, params, body }) => updateMember(ctx, params.agentId, body));

export const DELETE = route(contract.removeMember, ({ ctx, params }) => removeMember(ctx, params.agentId));
