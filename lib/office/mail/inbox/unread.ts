import { and, eq, isNull, type SQL } from "drizzle-orm";
import { deliveries, inboxCounts } from "@/db/schema";
import { oneOf } from "@/db/statements";
import type { Scope } from "@/lib/office/core/scope";

/** Deliveries that wait for an agent and that it has not read. Held, dead and withdrawn mail is not among them. */
export function unreadMail(agentId: string): SQL | undefined {
  return and(eq(deliveries.agent_id, agentId), isNull(deliveries.read_at), oneOf(deliveries.state, "queued", "leased"));
}

export async function countUnread({ db }: Pick<Scope, "db">, agentId: string): Promise<number> {
  const [counts] = await db.select().from(inboxCounts).where(eq(inboxCounts.agent_id, agentId));
  return counts?.unread ?? 0;
}
