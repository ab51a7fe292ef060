import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { chains, messages } from "@/db/schema";
import { ownedBy } from "@/db/statements";
import { isHeld } from "@/lib/office/core/access/message-visibility";
import type { Tx } from "@/lib/office/core/scope";

function chainIn({ office }: Tx, rootId: string): SQL | undefined {
  return and(eq(chains.office_id, office.id), eq(chains.root_id, rootId));
}

export async function isChainHeld(tx: Tx, rootId: string): Promise<boolean> {
  return (await tx.db.$count(chains, and(chainIn(tx, rootId), isNotNull(chains.held_at)))) > 0;
}

/** Of the row `c` of a chain: a person is being asked about it, as one is for as long as any of its mail is held. */
export const HOLDS_MAIL: SQL = sql`c.held_at is not null and exists (
  select from ${messages} h where h.root_id = c.root_id and h.office_id = c.office_id and ${isHeld(sql`h.id`)} offset 0
)`;

export function heldIn({ office }: Tx, rootId: string): SQL | undefined {
  return and(eq(messages.root_id, rootId), ownedBy(messages.office_id, office.id), isHeld());
}

export async function holdsMail(tx: Tx, rootId: string): Promise<boolean> {
  return (await tx.db.select({ id: messages.id }).from(messages).where(heldIn(tx, rootId)).limit(1)).length > 0;
}

/** Most chains are not held, so their messages are never read. */
export function isAskedAbout(officeId: string, rootId: SQL): SQL {
  return sql`exists (
    select from ${chains} c where c.office_id = ${officeId} and c.root_id = ${rootId} and ${HOLDS_MAIL} offset 0
  )`;
}

/** Ends a hold. A chain that is resumed is counted from the start again. */
export async function endHold(tx: Tx, rootId: string, event: "chain_resumed" | "chain_stopped"): Promise<void> {
  await tx.db
    .update(chains)
    .set({ held_at: null, ...(event === "chain_resumed" && { count: 0 }) })
    .where(chainIn(tx, rootId));
  tx.emit(event, { root_id: rootId }, { readers: [], channels: [] });
}
