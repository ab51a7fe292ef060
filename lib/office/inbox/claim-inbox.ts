import { randomUUID } from "node:crypto";
import { type SQL, sql } from "drizzle-orm";
import { type Placeholders, prepared } from "@/db/prepared";
import { deliveries } from "@/db/schema";
import type { Claim, ClaimInbox, Claims } from "@/lib/contract";
import { requireSelf } from "../access/permissions";
import { pauseOf } from "../agents/pause";
import { noteHanded } from "../chains/cause";
import type { Ctx } from "../context";
import { atLeast, preparedTransition } from "../deliveries/transitions";
import { noteJobsStarted } from "../jobs/follow-job-request";
import { PROGRESS } from "../messages/message-view";
import { messageViews } from "../messages/select-messages";
import { reading, type Scope, type Tx } from "../scope";
import { plusSeconds } from "../time";
import { type Look, waitFor } from "../wait-for";
import { requireUnarchived, write } from "../write";
import { INBOX_ORDER, mayBringWork, nextRetryAt, queuedFor, requireListener } from "./mail-wait";

export async function claimInbox(ctx: Ctx, agentRef: string, input: ClaimInbox): Promise<Claims> {
  requireSelf(ctx, agentRef, "claim mail");
  requireUnarchived(ctx);
  const claims = await waitFor(ctx, {
    seconds: input.wait_s,
    wakesOn: mayBringWork(ctx.actor.id),
    async look() {
      // An empty poll takes no lock.
      const scope = reading(ctx);
      if (!(await hasMail(scope))) return { retryAt: await nextRetryAt(scope) };
      return write(ctx, async (tx) => {
        const look = await claim(tx, input);
        requireListener(ctx);
        return look;
      });
    },
  });
  return { data: claims ?? [] };
}

type Inbox = { agentId: string; now: string };

/** The rows of the next deliveries that may be claimed, in the order of the inbox's index. */
function claimable({ agentId, now }: Placeholders<Inbox>): SQL {
  return sql`select ctid from ${deliveries} where ${queuedFor(agentId)} and available_at <= ${now}::timestamptz
    order by ${sql.join(INBOX_ORDER, sql`, `)}`;
}

const firstClaimable = prepared<Inbox, unknown>((inbox) => sql`${claimable(inbox)} limit 1`);

async function hasMail({ db, now, actor }: Scope): Promise<boolean> {
  return (await firstClaimable(db, { agentId: actor.id, now: now.toISOString() })).length > 0;
}

const leaseNext = preparedTransition<
  Inbox & { limit: number; lease: string; lease_s: number; lease_expires_at: string }
>(
  "delivery_claimed",
  (params) => sql`update ${deliveries}
    set state = 'leased', attempt = attempt + 1, progress = ${atLeast(PROGRESS.delivered)}, updated_at = ${params.now}::timestamptz,
      lease = ${params.lease}, lease_s = ${params.lease_s}, lease_expires_at = ${params.lease_expires_at}::timestamptz
    where ctid = any(array(${claimable(params)} limit ${params.limit}))`,
);

async function claim(tx: Tx, { limit, lease_s = tx.office.settings.lease_s }: ClaimInbox): Promise<Look<Claim[]>> {
  const pause = pauseOf(tx.actor, tx.office, tx.now);
  // A usage limit is a model's, and stops only turns.
  if (pause && pause.reason !== "usage_limit") return { retryAt: pause.until };

  const lease = randomUUID();
  const lease_expires_at = plusSeconds(tx.now, lease_s).toISOString();
  const leased = await leaseNext(tx, {
    agentId: tx.actor.id,
    now: tx.now.toISOString(),
    limit,
    lease,
    lease_s,
    lease_expires_at,
  });
  if (leased.length === 0) return { retryAt: await nextRetryAt(tx) };

  const mail = await messageViews(
    tx,
    leased.map(({ message_id }) => message_id),
  );
  tx.proceed(noteHanded(tx, mail));
  await noteJobsStarted(tx, mail);
  return {
    found: leased.flatMap(({ id, attempt }, i) => {
      const message = mail[i];
      return message ? [{ id, lease, lease_expires_at, attempt, message }] : [];
    }),
  };
}
