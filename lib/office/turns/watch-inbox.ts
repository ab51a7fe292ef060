import { and, desc, lte, type SQL, sql } from "drizzle-orm";
import { deliveries, messages, requests } from "@/db/schema";
import { LIMITS, type WaitingMail, type WatchInbox } from "@/lib/contract";
import { enterOffice } from "@/lib/office/core/access/enter-office";
import { requireSelf } from "@/lib/office/core/access/permissions";
import type { Ctx } from "@/lib/office/core/context";
import { pauseOf } from "@/lib/office/core/members/pause";
import { noteModel } from "@/lib/office/core/members/reading-style";
import { reading, type Scope } from "@/lib/office/core/scope";
import { waitFor } from "@/lib/office/core/wait-for";
import { mayBringWork, nextRetryAt, queuedFor, workSubjects } from "@/lib/office/mail/inbox/mail-wait";
import { unreadMail } from "@/lib/office/mail/inbox/unread";
import { startable, withinJobBudgets } from "./turn-mail";

/** Asked in a turn, a request's ending starts the next one. An agent that takes no turns needs to hear of it as much. */
const endsOwnRequest: SQL = sql`exists (
  select from ${messages} m join ${requests} r on r.message_id = m.reply_to
  where m.id = deliveries.message_id and r.from_agent_id = deliveries.agent_id and r.task_id is null
    and (r.response_id = m.id or (m.from_kind = 'system' and r.outcome in ('failed', 'timed_out')))
)`;

/** Says which mail waits, for a caller that will send a model to read it. So it holds nobody's words. */
export async function watchInbox(ctx: Ctx, agentRef: string, input: WatchInbox): Promise<WaitingMail> {
  requireSelf(ctx, agentRef, "watch an inbox");
  const known = new Set(input.known);
  let mail: WaitingMail = { waking: [], other: [] };
  await waitFor(ctx, {
    seconds: input.wait_s,
    about: workSubjects(ctx.actor.id),
    wakesOn: mayBringWork(ctx.actor.id),
    async look() {
      const scope = reading(await enterOffice(ctx, ctx.office.id));
      const pause = pauseOf(scope.actor, scope.office, scope.now);
      mail = pause ? { waking: [], other: [] } : await waitingMail(scope);
      if (mail.waking.some((id) => !known.has(id))) return { found: true };
      return { retryAt: pause ? pause.until : await nextRetryAt(scope) };
    },
  });
  // This is a list too. Whoever then fetched each message by its id would otherwise begin a new chain with every answer.
  if (mail.waking.length + mail.other.length > 0) await noteModel(ctx);
  return mail;
}

async function waitingMail(scope: Scope): Promise<WaitingMail> {
  const { db, actor, now } = scope;
  const due = lte(deliveries.available_at, now);
  const waits = and(unreadMail(actor.id), queuedFor(actor.id), due, await withinJobBudgets(scope));
  const wakes = sql`(${startable(scope)} or ${endsOwnRequest})`;
  // The newest, so that no backlog can hide what has just arrived.
  const newest = async (which: SQL): Promise<string[]> => {
    const rows = await db
      .select({ id: deliveries.message_id })
      .from(deliveries)
      .where(and(waits, which))
      .orderBy(desc(deliveries.seq))
      .limit(LIMITS.batch);
    return rows.map(({ id }) => id);
  };
  return { waking: await newest(wakes), other: await newest(sql`${wakes} is not true`) };
}
