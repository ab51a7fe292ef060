import { eq } from "drizzle-orm";
import { deliveries, type RequestRow, requests } from "@/db/schema";
import type { DeathReason } from "@/lib/contract";
import { deadLetter } from "../deliveries/fail-attempt";
import { selectDeliveries, unsettled } from "../deliveries/transitions";
import type { Tx } from "../scope";
import { giveUp } from "./give-up";
import { isOutstanding, requestRow, selectRequests } from "./request-state";
import { stopTurns, withdraw } from "./withdraw";

/** Fails requests that their recipients can no longer answer, whether their mail is waiting, in hand or acknowledged. */
export async function failOwed(tx: Tx, owed: RequestRow[], reason: DeathReason, why: string): Promise<void> {
  for (const { message_id: id, to_agent_id: agentId } of owed) {
    await stopTurns(tx, [id]);
    await deadLetter(
      tx,
      await selectDeliveries(tx, eq(deliveries.agent_id, agentId), eq(deliveries.task_id, id), unsettled),
      { reason },
    );
    const request = await requestRow(tx, id);
    if (request.open) await giveUp(tx, request, { outcome: "failed", closes: true, why });
    const delegated = await selectRequests(tx, eq(requests.task_id, id), isOutstanding);
    await withdraw(
      tx,
      delegated.map(({ message_id }) => message_id),
    );
  }
}
