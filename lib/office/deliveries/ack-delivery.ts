import { eq } from "drizzle-orm";
import { deliveries } from "@/db/schema";
import { anyOf, only } from "@/db/statements";
import type { Ack, AckBatch, AckResult, Delivery } from "@/lib/contract";
import type { Ctx } from "../context";
import { write } from "../write";
import { findOwnDelivery, holds, requireLease, wasAcked } from "./held-lease";
import { acknowledge, deliveryView, selectDeliveries } from "./transitions";

export function ackDelivery(ctx: Ctx, deliveryId: string, { lease }: Ack): Promise<Delivery> {
  return write(ctx, async (tx) => {
    const row = await findOwnDelivery(tx, deliveryId);
    if (wasAcked(row, lease)) return deliveryView(row);
    requireLease(row, lease);
    return deliveryView(only(await acknowledge(tx, [row])));
  });
}

export function ackBatch(ctx: Ctx, { items }: AckBatch): Promise<AckResult> {
  return write(ctx, async (tx) => {
    const rows = await selectDeliveries(
      tx,
      anyOf(
        deliveries.id,
        items.map(({ id }) => id),
      ),
      eq(deliveries.agent_id, tx.actor.id),
    );
    const byId = new Map(rows.map((row) => [row.id, row]));
    const result: AckResult = { acked: [], lost: [] };
    for (const { id, lease } of items) {
      const row = byId.get(id);
      (row && (holds(row, lease) || wasAcked(row, lease)) ? result.acked : result.lost).push(id);
    }
    const acked = new Set(result.acked);
    await acknowledge(
      tx,
      rows.filter(({ id, state }) => state === "leased" && acked.has(id)),
    );
    return result;
  });
}
