import type { Agent, UpdateMember } from "@/lib/contract";
import { agentView } from "../agents/agent-view";
import { changeMember } from "../agents/change-member";
import { relieve } from "../agents/dismiss";
import { canAnswer } from "../agents/member";
import { cleared } from "../cleared";
import type { Ctx } from "../context";
import { write } from "../write";
import { findPerson, requireFreeEmail } from "./find-person";

export function updateMember(ctx: Ctx, memberRef: string, input: UpdateMember): Promise<Agent> {
  return write(ctx, async (tx) => {
    const member = await findPerson(tx, memberRef, "change a membership");
    await requireFreeEmail(tx, input.email, member.id);
    const { clear: _clear, ...given } = input;
    const changed = await changeMember(tx, member, "member_updated", { ...given, ...cleared(input) });
    if (canAnswer(member) && !canAnswer(changed)) await relieve(tx, changed);
    return agentView(tx, changed);
  });
}
