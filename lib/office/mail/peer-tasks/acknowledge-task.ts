import { and, eq, sql } from "drizzle-orm";
import { type DeliveryRow, deliveries, messages, requests, turns } from "@/db/schema";
import { oneOf } from "@/db/statements";
import type { Ctx } from "@/lib/office/core/context";
import { reading, type Scope } from "@/lib/office/core/scope";
import { writeEvenIfArchived } from "@/lib/office/core/write";
import { acknowledge, selectDeliveries } from "../deliveries/transitions";
import { toldAbout } from "./task-messages";
import { hasEnded, PEER_PREFIX, type PeerTask } from "./task-state";

/** What a turn delegated is left for the turn that waits for it. */
function unclaimedMail(scope: Scope, task: PeerTask): Promise<DeliveryRow[]> {
  return selectDeliveries(
    scope,
    and(eq(deliveries.agent_id, task.asker_id), oneOf(deliveries.state, "queued")),
    sql`(${deliveries.message_id} = ${task.response_id} or ${deliveries.message_id} in ${toldAbout(task)})`,
    sql`not exists (select from ${requests} r where r.message_id = ${deliveries.message_id} and r.open)`,
    sql`not exists (select from ${requests} r join ${turns} t on t.task_id = r.task_id where r.message_id = ${task.id})`,
    sql`exists (select from ${messages} m where m.id = ${task.id} and starts_with(m.correlation_id, ${PEER_PREFIX}))`,
  );
}

/**
 * A peer never claims its inbox, where the mail about its tasks would lie unread, and be kept from retention, for ever.
 * So that is acknowledged once it has been shown a task's end. It can still read the task again.
 */
export async function acknowledgeTask(ctx: Ctx, task: PeerTask): Promise<void> {
  if (ctx.actor.kind !== "agent" || ctx.actor.id !== task.asker_id || !hasEnded(task)) return;
  if ((await unclaimedMail(reading(ctx), task)).length === 0) return;
  await writeEvenIfArchived(ctx, async (tx) => acknowledge(tx, await unclaimedMail(tx, task)));
}
