export function updateMember(ctx: Ctx, memberRef: string, input: UpdateMember): Promise<Agent> {
  return write(ctx, async (tx) => {
    const member = await findPerson(tx, memberRef, "change a membership");
    await requireFreeEmail(tx, input.email, member.id);
    return agentView(tx, await changeMember(tx, member, "member_updated", input));
  });
}
