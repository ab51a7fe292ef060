import type { Agent } from "@/lib/contract";
import { agentView } from "../agents/agent-view";
import { dismiss } from "../agents/dismiss";
import type { Ctx } from "../context";
import { signOutEverywhere } from "../credentials/sign-out-everywhere";
import { write } from "../write";
import { findPerson } from "./find-person";

/** The person's agents stay, for an admin to give away or remove. */
export function removeMember(ctx: Ctx, memberRef: string): Promise<Agent> {
  return write(ctx, async (tx) => {
    const member = await findPerson(tx, memberRef, "end a membership");
    await dismiss(tx, [member]);
    await signOutEverywhere(tx.db, member.id);
    return agentView(tx, await tx.directory.member(member.id));
  });
}
