import { randomUUID } from "node:crypto";
import type { Database } from "@/db/database";
import { agents, presence } from "@/db/schema";
import { type AgentWithToken, handleKey } from "@/lib/contract";
import { requireAccess } from "../access/permissions";
import { signToken } from "../credentials/tokens";
import { conflict } from "../refusals";
import type { Tx } from "../scope";
import { agentView, announceMember } from "./agent-view";

export type Newcomer = Omit<
  typeof agents.$inferInsert,
  "id" | "office_id" | "seq" | "handle_key" | "name" | "created_at"
> & {
  name?: string | undefined;
};

export interface Arrival {
  officeId: string;
  seq: number;
  now: Date;
}

export async function insertMember(db: Database, { officeId, seq, now }: Arrival, newcomer: Newcomer): Promise<string> {
  const id = randomUUID();
  const names = { handle_key: handleKey(newcomer.handle), name: newcomer.name ?? newcomer.handle };
  await db.insert(agents).values({ ...newcomer, ...names, id, office_id: officeId, seq, created_at: now });
  await db.insert(presence).values({ agent_id: id, changed_at: now });
  return id;
}

/** Adds an agent or a person to the office. Returns it with its first token. */
export async function enroll(tx: Tx, signingKey: Uint8Array, newcomer: Newcomer): Promise<AgentWithToken> {
  const holder = (await tx.directory.roster(tx.office.id)).find(
    ({ handle_key }) => handle_key === handleKey(newcomer.handle),
  );
  if (holder)
    throw conflict(`The handle "${holder.handle}" is taken in this office. Choose another.`, { agent_id: holder.id });
  if (newcomer.can_command) requireAccess(tx, "admin", "set can_command");

  const id = await insertMember(tx.db, { officeId: tx.office.id, seq: tx.nextSeq(), now: tx.now }, newcomer);
  const member = await announceMember(tx, newcomer.kind === "agent" ? "agent_created" : "member_invited", id);
  return { ...(await agentView(tx, member)), token: await signToken(signingKey, member) };
}
