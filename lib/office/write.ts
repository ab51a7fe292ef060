import { and, eq, gt } from "drizzle-orm";
import { idempotencyKeys } from "@/db/schema";
import { CrewfloorError, isCrewfloorError } from "@/lib/contract";
import { requireStanding } from "./access/enter-office";
import { isPolicyRefusal } from "./access/reachability";
import type { Ctx, Idempotency, Services } from "./context";
import { conflict } from "./refusals";
import type { Tx } from "./scope";
import { DAY_S, plusSeconds } from "./time";
import { transact } from "./transaction";

type Work<Result> = (tx: Tx) => Promise<Result>;

export const IDEMPOTENCY_WINDOW_S = DAY_S;

/** How a verb changes state: as the caller, under the office's lock. */
export function write<Result>(ctx: Ctx, work: Work<Result>): Promise<Result> {
  return writeEvenIfArchived(ctx, (tx) => {
    requireUnarchived(tx);
    return work(tx);
  });
}

/** `write` for a verb that creates something: a repeat with the same idempotency key gets the first result. */
export function writeOnce<Result>(ctx: Ctx, work: Work<Result>): Promise<Result> {
  const { idempotency } = ctx;
  return write(ctx, idempotency ? (tx) => once(tx, idempotency, work) : work);
}

export async function writeEvenIfArchived<Result>(ctx: Ctx, work: Work<Result>): Promise<Result> {
  try {
    return await asCaller(ctx, work);
  } catch (error) {
    // The refused write has rolled back, so the audit trail needs one of its own.
    if (isCrewfloorError(error) && isPolicyRefusal(error)) await asCaller(ctx, async (tx) => logRefusal(tx, error));
    throw error;
  }
}

/** How a sweep changes state. */
export function writeAsSystem<Result>(services: Services, officeId: string, work: Work<Result>): Promise<Result> {
  return transact(services, { officeId, work, actor: (directory) => directory.system(officeId) });
}

export function logRefusal(tx: Tx, refusal: CrewfloorError): void {
  tx.emit("action_refused", refusal.toBody().error, { readers: [], channels: [] });
}

export function requireUnarchived({ office }: Pick<Tx, "office">): void {
  if (office.status !== "archived") return;
  throw conflict(`The office "${office.slug}" is archived, and so read-only. An admin can set its status to "active".`);
}

function asCaller<Result>(ctx: Ctx, work: Work<Result>): Promise<Result> {
  return transact(ctx, {
    officeId: ctx.office.id,
    work,
    async actor(directory) {
      const actor = (await directory.everyone(ctx.actor.office_id)).find(({ id }) => id === ctx.actor.id);
      requireStanding(ctx.principal, actor);
      return actor;
    },
  });
}

async function once<Result>(tx: Tx, { key, fingerprint, onReplay }: Idempotency, work: Work<Result>): Promise<Result> {
  const { agent_id: caller, key: keyColumn, created_at: createdAt } = idempotencyKeys;
  const [first] = await tx.db
    .select()
    .from(idempotencyKeys)
    .where(and(eq(caller, tx.actor.id), eq(keyColumn, key), gt(createdAt, plusSeconds(tx.now, -IDEMPOTENCY_WINDOW_S))));

  if (first && first.fingerprint !== fingerprint) {
    throw new CrewfloorError(
      "idempotency_mismatch",
      "This Idempotency-Key was used for a different request. Use a new key, or repeat the first request exactly.",
    );
  }
  if (first) {
    onReplay();
    return first.result as Result;
  }

  const result = await work(tx);
  const record = { fingerprint, result, created_at: tx.now };
  await tx.db
    .insert(idempotencyKeys)
    .values({ agent_id: tx.actor.id, key, ...record })
    .onConflictDoUpdate({ target: [caller, keyColumn], set: record });
  return result;
}
