import { requireVoice } from "@/lib/office/core/access/permissions";
import type { Ctx } from "@/lib/office/core/context";
import { conflict, forbidden } from "@/lib/office/core/refusals";
import { write } from "@/lib/office/core/write";
import { cancelRequest } from "../messages/cancel-message";
import { requestRow } from "../requests/request-state";
import { findTask, hasEnded, type PeerTask } from "./task-state";

/** Cancelling twice is cancelling once. A task that ended in another way stays as it ended. */
export function cancelTask(ctx: Ctx, agentId: string, taskId: string): Promise<PeerTask> {
  return write(ctx, async (tx) => {
    const task = await findTask(tx, agentId, taskId);
    requireVoice(tx, "cancel a task");
    if (task.asker_id !== tx.actor.id) throw forbidden("Only a task's asker may cancel it. To refuse it, reply.");
    if (task.state === "cancelled") return task;
    if (hasEnded(task) || task.response_id)
      throw conflict("This task has ended, so there is nothing left to cancel.", { reason: "not_cancelable" });
    await cancelRequest(tx, await requestRow(tx, task.id));
    return findTask(tx, agentId, taskId);
  });
}
