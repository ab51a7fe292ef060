export async function listMembers(ctx: Ctx, query: PageQuery): Promise<Page<Agent>> {
  requireAccess(ctx, "admin", "list the members");
  return listAgents(ctx, { ...query, kind: "human", scope: "office" });
}
