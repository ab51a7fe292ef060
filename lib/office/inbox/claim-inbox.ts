import { and, lte, sql } from "drizzle-orm";
import { type DeliveryRow, deliveries } from "@/db/schema";
import type { Claim, ClaimInbox, Claims } from "@/lib/contract";
import { requireSelf } from "../access/permissions";
import { pauseOf } from "../agents/pause";
import { noteHanded } from "../chains/cause";
import type { Ctx } from "../context";
import { atLeast, transition } from "../deliveries/transitions";
import { noteJobsStarted } from "../jobs/follow-job-request";
import { PROGRESS } from "../messages/message-view";
import { messageViews } from "../messages/select-messages";
import { reading, type Scope, type Tx } from "../scope";
import { plusSeconds } from "../time";
import { type Look, waitFor } from "../wait-for";
import { requireUnarchived, write } from "../write";
import { mayBringWork, nextInInbox, nextRetryAt, queuedFor, requireListener } from "./mail-wait";

export async function claimInbox(ctx: Ctx, agentRef: string, input: ClaimInbox): Promise<Claims> {
  requireSelf(ctx, agentRef, "claim mail");
  requireUnarchived(ctx);
  const claims = await waitFor(ctx, {
    seconds: input.wait_s,
    wakesOn: mayBringWork(ctx.actor.id),
    async look() {
      // An empty poll takes no lock.
      const scope = reading(ctx);
      if ((await claimable(scope, 1)).length === 0) return { retryAt: await nextRetryAt(scope) };
      return write(ctx, async (tx) => {
        const look = await claim(tx, input);
        requireListener(ctx);
        return look;
      });
    },
  });
  return { data: claims ?? [] };
}

function claimable({ db, now, actor }: Scope, limit: number): Promise<DeliveryRow[]> {
  return nextInInbox(db, and(queuedFor(actor.id), lte(deliveries.available_at, now)), limit);
}

async function claim(tx: Tx, { limit, lease_s = tx.office.settings.lease_s }: ClaimInbox): Promise<Look<Claim[]>> {
  const pause = pauseOf(tx.actor, tx.office, tx.now);
  // A usage limit is a model's, and stops only turns.
  if (pause && pause.reason !== "usage_limit") return { retryAt: pause.until };

  const expiresAt = plusSeconds(tx.now, lease_s);
  const leased = await transition(tx, await claimable(tx, limit), "delivery_claimed", {
    state: "leased",
    attempt: sql`${deliveries.attempt} + 1`,
    progress: atLeast(PROGRESS.delivered),
    lease: sql`gen_random_uuid()`,
    lease_s,
    lease_expires_at: expiresAt,
  });
  if (leased.length === 0) return { retryAt: await nextRetryAt(tx) };

  const mail = await messageViews(
    tx,
    leased.map(({ message_id }) => message_id),
  );
  await noteHanded(tx, mail);
  await noteJobsStarted(tx, mail);
  const lease_expires_at = expiresAt.toISOString();
  return {
    found: leased.flatMap(({ id, lease, attempt }, i) => {
      const message = mail[i];
      return lease && message ? [{ id, lease, lease_expires_at, attempt, message }] : [];
    }),
  };
}
