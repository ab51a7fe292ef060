import { and, eq, sql } from "drizzle-orm";
import { messages, presence, turns } from "@/db/schema";
import { only } from "@/db/statements";
import type { Link } from "../messages/draft";
import type { Scope, Tx } from "../scope";
import { plusSeconds } from "../time";

const HANDED_MAIL_COUNTS_S = 600;

/** What an agent is busy with, and so what anything that it sends follows from. */
export interface Cause {
  turn: { id: string; task_id: string; root_id: string; level: number; cancelled: boolean } | null;
  /** The request that the turn serves. */
  serving: (Link & { level: number }) | null;
  /** The chain of the mail that it was last handed, if that was recent. */
  handedRootId: string | null;
}

export async function causeOf({ db, now }: Scope, agentId: string): Promise<Cause> {
  const { turn, serving, rootId, handedAt } = only(
    await db
      .select({
        rootId: presence.handed_root_id,
        handedAt: presence.handed_at,
        turn: {
          id: turns.id,
          task_id: turns.task_id,
          root_id: turns.root_id,
          level: turns.level,
          cancelled: turns.cancelled,
        },
        serving: { id: messages.id, thread_id: messages.thread_id, level: messages.level },
      })
      .from(presence)
      .leftJoin(turns, and(eq(turns.agent_id, presence.agent_id), sql`${turns.status} = 'live'`))
      .leftJoin(messages, eq(messages.id, turns.request_id))
      .where(eq(presence.agent_id, agentId)),
  );
  const recent = handedAt !== null && plusSeconds(handedAt, HANDED_MAIL_COUNTS_S) >= now;
  return { turn, serving, handedRootId: recent ? rootId : null };
}

/** Remembers mail that was handed over alone. Of several messages, none can be called the cause of what follows. */
export async function noteHanded({ db, now, actor }: Scope, mail: { root_id: string }[]): Promise<void> {
  await db
    .update(presence)
    .set({ handed_root_id: mail.length === 1 ? mail[0]?.root_id : null, handed_at: now })
    .where(eq(presence.agent_id, actor.id));
}

export async function forgetHanded({ db }: Tx, rootId: string): Promise<void> {
  await db.update(presence).set({ handed_root_id: null }).where(eq(presence.handed_root_id, rootId));
}
