import type { Agent } from "@/lib/contract";
import { requireAccess, requireManager } from "../access/permissions";
import type { Ctx } from "../context";
import { write } from "../write";
import { agentView } from "./agent-view";
import { findAgent } from "./change-member";
import { dismiss } from "./dismiss";

export function removeAgent(ctx: Ctx, agentRef: string): Promise<Agent> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "member", "remove an agent");
    const agent = await findAgent(tx, agentRef);
    requireManager(tx, agent, "remove this agent");
    await dismiss(tx, [agent]);
    return agentView(tx, await tx.directory.member(agent.id));
  });
}
