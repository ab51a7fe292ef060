import type { AgentWithToken, CreateAgent } from "@/lib/contract";
import { requireAccess } from "../access/permissions";
import type { Ctx } from "../context";
import { placeAsSubAgent } from "../sandboxes/find-sandbox";
import { write } from "../write";
import { enroll } from "./enroll";

export function createAgent(ctx: Ctx, { sandbox: sandboxRef, ...profile }: CreateAgent): Promise<AgentWithToken> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "member", "add an agent");
    const place = sandboxRef === undefined ? { owner_id: tx.actor.id } : await placeAsSubAgent(tx, sandboxRef);
    return enroll(tx, ctx.signingKey, { ...profile, ...place, kind: "agent" });
  });
}
