import { isUuid, type Resolution, type ResolveAttention } from "@/lib/contract";
import { requireAccess } from "../access/permissions";
import { resumeBudget } from "../agents/budget";
import { isOverBudget } from "../agents/pause";
import { isChainHeld, resumeChain, stopChain } from "../chains/settle-chain";
import type { Ctx } from "../context";
import { invalid, notFound } from "../refusals";
import { pickProposal } from "../rooms/take-part-in-swarm";
import { write } from "../write";

/** The three kinds that have no route of their own. The rest are settled where they live. */
export function resolveAttention(
  ctx: Ctx,
  itemId: string,
  { action, proposal_id }: ResolveAttention,
): Promise<Resolution> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "reviewer", "settle what needs a person");
    const id = itemId.toLowerCase();
    if (action === "pick") {
      await pickProposal(tx, id, proposal_id);
      return { id, kind: "vote", action };
    }
    if (isUuid(id) && (await isChainHeld(tx, id))) {
      await (action === "resume" ? resumeChain : stopChain)(tx, id);
      return { id, kind: "loop", action };
    }

    const agent = (await tx.directory.roster(tx.office.id)).find(
      (member) => member.id === id && isOverBudget(member, tx.now),
    );
    if (!agent) throw notFound("held loop or spent budget", itemId);
    if (action !== "resume")
      throw invalid('A budget can only be resumed. To stop the agent for longer, set "paused" on it.');
    await resumeBudget(tx, agent);
    return { id, kind: "budget", action };
  });
}
