import { TaskState as A2aState, type ListTasksRequest, ListTasksResponse } from "@a2a-js/sdk";
import { z } from "zod";
import { Count, Label, parseInput, TimeInput } from "@/lib/contract";
import { invalid } from "@/lib/office/core/refusals";
import { listTasks } from "@/lib/office/mail/peer-tasks/list-tasks";
import type { TaskState } from "@/lib/office/mail/peer-tasks/task-state";
import { statusOf } from "@/lib/office/mail/peer-tasks/watch-task";
import type { PeerCall } from "./caller";
import { STATES, taskJson } from "./task-json";

const Query = z.object({
  contextId: Label,
  pageSize: z.int().min(1).max(100).default(50),
  pageToken: Label.regex(/^$|^\d{1,14}_[\da-f-]{36}$/, { error: "must be the nextPageToken of an earlier page" }),
  historyLength: Count.default(0),
  statusTimestampAfter: TimeInput.optional(),
});

export async function pageOfTasks(call: PeerCall, params: ListTasksRequest): Promise<ListTasksResponse> {
  const { contextId, pageSize, pageToken, historyLength, statusTimestampAfter } = parseInput(Query, params);
  const { status, includeArtifacts = false } = params;
  if (status === A2aState.UNRECOGNIZED) throw invalid('"status" must be a task state, such as TASK_STATE_WORKING.');
  const state = (Object.keys(STATES) as TaskState[]).find((name) => STATES[name] === status);
  // No task here is ever rejected, or in need of a sign-in.
  if (!state && status !== A2aState.TASK_STATE_UNSPECIFIED) return ListTasksResponse.fromJSON({ pageSize });

  const { data, next_cursor, total } = await listTasks(
    call.ctx,
    call.agent.id,
    {
      thread: contextId || undefined,
      state,
      since: statusTimestampAfter,
      cursor: pageToken || undefined,
      limit: pageSize,
    },
    async (task) => taskJson(call, await statusOf(call.ctx, task), { historyLength, artifacts: includeArtifacts }),
  );
  return ListTasksResponse.fromJSON({ tasks: data, nextPageToken: next_cursor, pageSize, totalSize: total });
}
