import { randomUUID } from "node:crypto";
import type { Claim, ClaimInbox, Claims } from "@/lib/contract";
import { requireSelf } from "@/lib/office/core/access/permissions";
import type { Ctx } from "@/lib/office/core/context";
import { noteHanded } from "@/lib/office/core/members/handed-mail";
import { pauseOf } from "@/lib/office/core/members/pause";
import { noteProgram } from "@/lib/office/core/members/reading-style";
import { reading, type Tx } from "@/lib/office/core/scope";
import { plusSeconds } from "@/lib/office/core/time";
import { type Look, waitFor } from "@/lib/office/core/wait-for";
import { requireUnarchived, write } from "@/lib/office/core/write";
import { hasMail, leaseNext } from "@/lib/office/mail/deliveries/lease-deliveries";
import { mayBringWork, nextRetryAt, requireListener, workSubjects } from "@/lib/office/mail/inbox/mail-wait";
import { messageViews } from "@/lib/office/mail/messages/select-messages";
import { noteJobsStarted } from "@/lib/office/work/jobs/follow-job-request";

export async function claimInbox(ctx: Ctx, agentRef: string, input: ClaimInbox): Promise<Claims> {
  requireSelf(ctx, agentRef, "claim mail");
  requireUnarchived(ctx);
  const claims = await waitFor(ctx, {
    seconds: input.wait_s,
    about: workSubjects(ctx.actor.id),
    wakesOn: mayBringWork(ctx.actor.id),
    line: "claim",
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
  await noteHanded(tx, mail);
  await noteProgram(tx);
  await noteJobsStarted(tx, mail);
  return {
    found: leased.flatMap(({ id, attempt }, i) => {
      const message = mail[i];
      return message ? [{ id, lease, lease_expires_at, attempt, message }] : [];
    }),
  };
}
