export function removeAgent(ctx: Ctx, agentRef: string): Promise<Agent> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "member", "remove an agent");
    const agent = await findAgent(tx, agentRef);
    requireManager(tx, agent, "remove this agent");
    await dismiss(tx, [agent]);
    return agentView(tx, await tx.directory.member(agent.id));
  });
}
