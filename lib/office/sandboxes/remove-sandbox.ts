export function removeSandbox(ctx: Ctx, sandboxRef: string): Promise<Sandbox> {
  return write(ctx, async (tx) => {
    const row = await findSandbox(tx, sandboxRef);
    requireManager(tx, row, "remove this sandbox");
    const inside = await agentsIn(tx, row);
    for (const agent of inside) requireManager(tx, agent, `remove @${agent.handle} with this sandbox`);

    await dismiss(tx, inside);
    await tx.db.update(sandboxes).set({ removed_at: tx.now }).where(eq(sandboxes.id, row.id));
    await announceSandbox(tx, "sandbox_removed", row);
    return sandboxView(tx, row);
  });
}
