import { CrewfloorError, LIMITS, type Message } from "@/lib/contract";
import { enterOffice } from "@/lib/office/core/access/enter-office";
import type { Ctx } from "@/lib/office/core/context";
import { plusSeconds } from "@/lib/office/core/time";
import { waitFor } from "@/lib/office/core/wait-for";
import { getTask } from "./get-task";
import { statusMessageOf } from "./task-messages";
import type { PeerTask } from "./task-state";

export interface TaskStatus {
  task: PeerTask;
  message: Message | undefined;
}

export async function statusOf(ctx: Ctx, task: PeerTask): Promise<TaskStatus> {
  return { task, message: await statusMessageOf(ctx, task) };
}

function differ(a: TaskStatus, b: TaskStatus): boolean {
  return a.task.state !== b.task.state || a.task.held !== b.task.held || a.message?.id !== b.message?.id;
}

/**
 * Waits for a task's next status, with no connection held. It gives nothing after a quiet minute, so that the caller can
 * check what no event tells of. It throws if the credential ends, the caller goes, or the server stops.
 */
export async function nextStatus(ctx: Ctx, known: TaskStatus): Promise<TaskStatus | undefined> {
  const { id, asker_id, agent_id } = known.task;
  const deadline = plusSeconds(ctx.clock.now(), LIMITS.waitSeconds);
  const next = await waitFor(await enterOffice(ctx, ctx.office.id), {
    seconds: LIMITS.waitSeconds,
    about: [ctx.actor.id],
    wakesOn: ({ readers }) => Boolean(readers?.includes(asker_id) && readers.includes(agent_id)),
    async look() {
      const found = await statusOf(ctx, await getTask(ctx, agent_id, id));
      // Last, so that nothing that was written after a token was replaced is read with it.
      await enterOffice(ctx, ctx.office.id);
      return differ(found, known) ? { found } : { retryAt: null };
    },
  });
  if (next || ctx.clock.now() >= deadline) return next;
  throw new CrewfloorError("unavailable", `The server is stopping. Task ${id} goes on: ask for it again shortly.`, {
    task_id: id,
  });
}
