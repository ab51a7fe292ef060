import type { Policy, SetPolicy } from "@/lib/contract";
import { requireAccess } from "../access/permissions";
import { partnersOf } from "../access/reachability";
import type { Ctx } from "../context";
import { changeOffice } from "../offices/change-office";
import { invalid } from "../refusals";
import { write } from "../write";
import { endPartnerships } from "./end-partnerships";
import { policyView } from "./get-policy";

export function setPolicy(ctx: Ctx, input: SetPolicy): Promise<Policy> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "admin", "set the office's policy");
    if (input.can_collaborate_with.includes(tx.office.slug))
      throw invalid('"can_collaborate_with" lists this office itself. List only others.');

    const partners = await partnersOf(tx);
    const lists = {
      can_collaborate_with: [...new Set(input.can_collaborate_with)],
      can_share_resources: [...new Set(input.can_share_resources)],
    };
    await changeOffice(tx, { policy: { ...input, ...lists } });
    const view = await policyView(tx);
    tx.emit("policy_updated", view, { readers: [], channels: [] });
    await endPartnerships(tx, partners);
    return view;
  });
}
