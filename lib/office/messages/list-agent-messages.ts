import { eq, or } from "drizzle-orm";
import { messages } from "@/db/schema";
import type { AgentMessageQuery, AgentMessages } from "@/lib/contract";
import { deliveredTo } from "../access/message-visibility";
import { requireSelfOrPerson } from "../access/permissions";
import { findMember } from "../agents/find-member";
import type { Ctx } from "../context";
import { countUnread, unreadBy } from "../inbox/unread";
import { reading } from "../scope";
import { pageOfMessages } from "./list-messages";

export async function listAgentMessages(
  ctx: Ctx,
  agentRef: string,
  { unread, ...query }: AgentMessageQuery,
): Promise<AgentMessages> {
  const scope = reading(ctx);
  const agent = await findMember(scope, agentRef, { orRemoved: true });
  requireSelfOrPerson(scope, agent, "read another's messages");

  const where = unread ? unreadBy(agent.id) : or(eq(messages.from_agent_id, agent.id), deliveredTo(agent.id));
  const page = await pageOfMessages(scope, query, { where, recipientId: agent.id });
  return { ...page, unread_count: await countUnread(scope, agent.id) };
}
