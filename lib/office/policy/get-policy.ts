import type { Policy } from "@/lib/contract";
import { requireAccess } from "../access/permissions";
import { partnersOf } from "../access/reachability";
import type { Ctx } from "../context";
import { reading, type Scope } from "../scope";

export function getPolicy(ctx: Ctx): Promise<Policy> {
  requireAccess(ctx, "viewer", "read the office's policy");
  return policyView(reading(ctx));
}

export async function policyView(scope: Scope): Promise<Policy> {
  const { policy } = scope.office;
  return {
    ...policy,
    exposed_roles: policy.exposed_roles ?? null,
    partners: (await partnersOf(scope)).map(({ slug }) => slug),
  };
}
