import { eq } from "drizzle-orm";
import { deliveries, type RequestRow, requests } from "@/db/schema";
import type { DeathReason } from "@/lib/contract";
import type { Tx } from "@/lib/office/core/scope";
import { deadLetter } from "../deliveries/fail-attempt";
import { selectDeliveries, unsettledFor } from "../deliveries/transitions";
import { cancelMessages } from "./cancel-messages";
import { failRequest } from "./fail-request";
import { isOutstanding, requestRow, selectRequests } from "./request-state";

/** Fails requests that their recipients can no longer answer, whether their mail is waiting, in hand or acknowledged. */
export async function failOwedRequests(tx: Tx, owed: RequestRow[], reason: DeathReason, why: string): Promise<void> {
  for (const { message_id: id, to_agent_id: agentId } of owed) {
    await tx.listeners.tasksCancelled(tx, [id]);
    await deadLetter(tx, await selectDeliveries(tx, unsettledFor(agentId), eq(deliveries.task_id, id)), { reason });
    const request = await requestRow(tx, id);
    if (request.open) await failRequest(tx, request, { outcome: "failed", closes: true, why });
    const delegated = await selectRequests(tx, eq(requests.task_id, id), isOutstanding);
    await cancelMessages(
      tx,
      delegated.map(({ message_id }) => message_id),
    );
  }
}
