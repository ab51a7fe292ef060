import { and, eq } from "drizzle-orm";
import { deliveries } from "@/db/schema";
import { conflict } from "@/lib/office/core/refusals";
import type { Scope } from "@/lib/office/core/scope";
import { nextInInbox, queuedFor } from "../inbox/mail-wait";

/** Keeps an agent from handing in a job by a call while a person's word on that job still waits for it. */
export async function refuseIfFollowUpUnread({ db, actor }: Scope, requestId: string): Promise<void> {
  const [unread] = await nextInInbox(db, and(queuedFor(actor.id), eq(deliveries.steers_id, requestId)), 1);
  if (!unread) return;
  throw conflict(
    "A person has sent a follow-up on this job, which you have not read, so nothing was handed in. End your turn: the next one brings it.",
    { message_id: unread.message_id },
  );
}
