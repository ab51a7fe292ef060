import type { Agent, Page, PageQuery } from "@/lib/contract";
import { requireAccess } from "../access/permissions";
import { listAgents } from "../agents/list-agents";
import type { Ctx } from "../context";

export async function listMembers(ctx: Ctx, query: PageQuery): Promise<Page<Agent>> {
  requireAccess(ctx, "admin", "list the members");
  return listAgents(ctx, { ...query, kind: "human", scope: "office" });
}
