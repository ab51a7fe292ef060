import { type AgentWithToken, handleKey } from "@/lib/contract";
import { requireAccess } from "@/lib/office/core/access/permissions";
import { signToken } from "@/lib/office/core/credentials/tokens";
import { agentView, announceMember } from "@/lib/office/core/members/agent-view";
import type { Newcomer } from "@/lib/office/core/members/insert-member";
import { insertMember } from "@/lib/office/core/members/insert-member";
import { conflict } from "@/lib/office/core/refusals";
import type { Tx } from "@/lib/office/core/scope";

/** Adds an agent or a person to the office. Returns it with its first token. */
export async function addMember(tx: Tx, signingKey: Uint8Array, newcomer: Newcomer): Promise<AgentWithToken> {
  const holder = await tx.directory.named(tx.office.id, handleKey(newcomer.handle));
  if (holder)
    throw conflict(`The handle "${holder.handle}" is taken in this office. Choose another.`, {
      field: "handle",
      agent_id: holder.id,
    });
  if (newcomer.can_command) requireAccess(tx, "admin", "set can_command");

  const id = await insertMember(tx.db, { officeId: tx.office.id, seq: tx.nextSeq(), now: tx.now }, newcomer);
  const member = await announceMember(tx, newcomer.kind === "agent" ? "agent_created" : "member_invited", id);
  return { ...(await agentView(tx, member)), token: await signToken(signingKey, member) };
}
