import { eq } from "drizzle-orm";
import { turns } from "@/db/schema";
import type { Agent } from "@/lib/contract";
import { agentView } from "../agents/agent-view";
import { changeMember } from "../agents/change-member";
import { dismiss } from "../agents/dismiss";
import type { Ctx } from "../context";
import { signOutEverywhere } from "../credentials/sign-out-everywhere";
import { interruptTurns } from "../turns/fail-turn";
import { write } from "../write";
import { findPerson } from "./find-person";

/** The person's agents stay, and their mail waits, but the tokens that the person may still hold for them stop. */
export function removeMember(ctx: Ctx, memberRef: string): Promise<Agent> {
  return write(ctx, async (tx) => {
    const member = await findPerson(tx, memberRef, "end a membership");
    await dismiss(tx, [member]);
    await signOutEverywhere(tx.db, member.id);
    for (const agent of await tx.directory.roster(tx.office.id)) {
      if (agent.owner_id !== member.id) continue;
      await changeMember(tx, agent, "token_rotated", { token_version: agent.token_version + 1 });
      await interruptTurns(tx, eq(turns.agent_id, agent.id));
    }
    return agentView(tx, await tx.directory.member(member.id));
  });
}
