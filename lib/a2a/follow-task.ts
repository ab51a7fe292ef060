import { StreamResponse, Task } from "@a2a-js/sdk";
import { acknowledgeTask } from "@/lib/office/mail/peer-tasks/acknowledge-task";
import { hasEnded, type PeerTask } from "@/lib/office/mail/peer-tasks/task-state";
import { nextStatus, statusOf, type TaskStatus } from "@/lib/office/mail/peer-tasks/watch-task";
import { identifyPeer, type PeerCall } from "./caller";
import { artifactsJson, statusJson, taskJson } from "./task-json";

function needsPeer({ task }: TaskStatus): boolean {
  return hasEnded(task) || task.state === "input_required";
}

/** The mail is only tidied away, so a failure to do it, as on a full disk, must not cost the peer its answer. */
async function noteShown({ ctx, exchange }: PeerCall, task: PeerTask): Promise<void> {
  await acknowledgeTask(ctx, task).catch((err: unknown) =>
    exchange.runtime.log.warn({ request_id: exchange.requestId, err }, "Could not acknowledge a task's mail."),
  );
}

/** A whole task, as the answer to a call. */
export async function handOver(call: PeerCall, status: TaskStatus, historyLength: number | undefined): Promise<Task> {
  const json = await taskJson(call, status, { historyLength, artifacts: true });
  await noteShown(call, status.task);
  return Task.fromJSON(json);
}

async function changedStatus({ ctx, request, exchange }: PeerCall, known: TaskStatus): Promise<TaskStatus> {
  for (;;) {
    const next = await nextStatus(ctx, known);
    // The admin token is replaced by another instance's start, with no event.
    await identifyPeer(request, exchange);
    if (next) return next;
  }
}

/** Waits until a task has ended, or needs an answer from its asker. */
export async function settledStatus(call: PeerCall, first: TaskStatus): Promise<TaskStatus> {
  let status = first;
  while (!needsPeer(status)) status = await changedStatus(call, status);
  return status;
}

/** The task as it stands, then each new status. The answer comes just before the last. */
export async function* taskEvents(
  call: PeerCall,
  task: PeerTask,
  { historyLength, endsAtQuestion }: { historyLength: number | undefined; endsAtQuestion: boolean },
): AsyncGenerator<StreamResponse> {
  let status = await statusOf(call.ctx, task);
  yield { payload: { $case: "task", value: await handOver(call, status, historyLength) } };
  while (!(endsAtQuestion ? needsPeer(status) : hasEnded(status.task))) {
    status = await changedStatus(call, status);
    const about = { taskId: task.id, contextId: task.thread_id };
    for (const artifact of await artifactsJson(call, status.task))
      yield StreamResponse.fromJSON({ artifactUpdate: { ...about, artifact, lastChunk: true } });
    await noteShown(call, status.task);
    yield StreamResponse.fromJSON({ statusUpdate: { ...about, status: statusJson(call, status) } });
  }
}
