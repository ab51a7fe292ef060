import type { RequestRow } from "@/db/schema";
import { causeOf } from "../chains/cause";
import type { Tx } from "../scope";
import { followRequest } from "./follow-request";
import { tellAsker } from "./give-up";
import { requestOwed, requestRow } from "./request-state";
import { withdraw } from "./withdraw";

/**
 * Withdraws requests because something larger has ended, such as their room or their chain. Only those askers hear
 * of it who would otherwise wait for ever: another person, or an agent whose own task outlives them.
 */
export async function callOff(tx: Tx, open: RequestRow[], why: string): Promise<void> {
  await withdraw(
    tx,
    open.map(({ message_id }) => message_id),
  );
  for (const before of open) {
    const request = await requestRow(tx, before.message_id);
    const asker = await tx.directory.member(request.from_agent_id);
    const waits = asker.kind === "human" ? asker.id !== tx.actor.id : await leavesTaskWaiting(tx, request);
    if (before.outcome === "pending" && !before.fallback_of && waits) await tellAsker(tx, request, "cancelled", why);
    else await followRequest(tx, request, { why });
  }
}

/** Whether the asker still owes an answer for which it made this request, and is not at work on it now. */
export async function leavesTaskWaiting(
  tx: Tx,
  { from_agent_id: askerId, task_id: taskId }: RequestRow,
): Promise<boolean> {
  if (!taskId || !(await requestOwed(tx, askerId, taskId))?.open) return false;
  return (await causeOf(tx, askerId)).turn?.task_id !== taskId;
}
