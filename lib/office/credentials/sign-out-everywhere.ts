import { eq } from "drizzle-orm";
import type { Database } from "@/db/database";
import { browserSessions, loginLinks } from "@/db/schema";

/** Ends a member's browser sessions, and the links that could start one. */
export async function signOutEverywhere(db: Database, memberId: string): Promise<void> {
  for (const table of [loginLinks, browserSessions]) await db.delete(table).where(eq(table.agent_id, memberId));
}
