import { buffer } from "node:stream/consumers";
import { TaskState as A2aState } from "@a2a-js/sdk";
import { type Attachment, isCrewfloorError, type Message } from "@/lib/contract";
import { hideInDownload } from "@/lib/http/hide-in-download";
import { ERASED } from "@/lib/office/core/erasure";
import { getFile } from "@/lib/office/core/files/get-file";
import { answerOf, historyOf } from "@/lib/office/mail/peer-tasks/task-messages";
import { PEER_PREFIX, type PeerTask, type TaskState } from "@/lib/office/mail/peer-tasks/task-state";
import type { TaskStatus } from "@/lib/office/mail/peer-tasks/watch-task";
import { officeUrl, type PeerCall } from "./caller";

export const STATES: Record<TaskState, A2aState> = {
  submitted: A2aState.TASK_STATE_SUBMITTED,
  working: A2aState.TASK_STATE_WORKING,
  input_required: A2aState.TASK_STATE_INPUT_REQUIRED,
  completed: A2aState.TASK_STATE_COMPLETED,
  failed: A2aState.TASK_STATE_FAILED,
  cancelled: A2aState.TASK_STATE_CANCELED,
};

/** An answer's files come as bytes up to this much in all, since the official client takes events of 4 MiB at most. */
const INLINE_BYTES = 1024 * 1024;

const HELD = "This is held: agents have talked for too long, and a person has been asked whether they may go on.";

function wordParts({ content, data, choices, erased_at }: Message): object[] {
  const values = [data, choices && { choices }].filter((value) => value !== null && value !== undefined);
  return [{ text: erased_at ? ERASED : content }, ...values.map((data) => ({ data, mediaType: "application/json" }))];
}

function linkPart({ ctx }: PeerCall, { id, name, media_type }: Attachment): object {
  return { url: `${officeUrl(ctx)}/files/${id}`, filename: name, mediaType: media_type };
}

async function bytesPart(call: PeerCall, attachment: Attachment): Promise<object> {
  try {
    const { chunks, hidesSecrets } = await getFile(call.ctx, attachment.id);
    const bytes = await buffer(hidesSecrets ? hideInDownload(chunks, call.exchange.runtime) : chunks);
    return { raw: bytes.toString("base64"), filename: attachment.name, mediaType: attachment.media_type };
  } catch (error) {
    // A file that has been deleted must not take the answer with it. Its address will say that it is gone.
    if (isCrewfloorError(error) && error.code === "not_found") return linkPart(call, attachment);
    throw error;
  }
}

function messageJson(call: PeerCall, task: PeerTask, message: Message): object {
  const { id, from_agent_id, correlation_id, attachments } = message;
  const fromAsker = from_agent_id === task.asker_id;
  return {
    messageId: fromAsker && correlation_id?.startsWith(PEER_PREFIX) ? correlation_id.slice(PEER_PREFIX.length) : id,
    taskId: task.id,
    contextId: task.thread_id,
    role: fromAsker ? "ROLE_USER" : "ROLE_AGENT",
    parts: [...wordParts(message), ...attachments.map((attachment) => linkPart(call, attachment))],
    metadata: message.context?.metadata,
  };
}

export function statusJson(call: PeerCall, { task, message }: TaskStatus): object {
  const { id, thread_id, state, held, updated_at } = task;
  const about = { messageId: `${id}:held`, taskId: id, contextId: thread_id, role: "ROLE_AGENT" };
  return {
    state: STATES[state],
    message: held ? { ...about, parts: [{ text: HELD }] } : message && messageJson(call, task, message),
    timestamp: updated_at.toISOString(),
  };
}

/** A task's one artifact is its answer. */
export async function artifactsJson(call: PeerCall, task: PeerTask): Promise<object[]> {
  const answer = await answerOf(call.ctx, task);
  if (!answer) return [];
  const parts = wordParts(answer);
  let room = INLINE_BYTES;
  for (const attachment of answer.attachments) {
    const fits = attachment.size <= room;
    if (fits) room -= attachment.size;
    parts.push(fits ? await bytesPart(call, attachment) : linkPart(call, attachment));
  }
  return [{ artifactId: answer.id, name: answer.subject || "answer", parts, metadata: answer.context }];
}

/** A task in the form that it has on the wire, which is also what a page's size is measured by. */
export async function taskJson(
  call: PeerCall,
  status: TaskStatus,
  { historyLength, artifacts }: { historyLength: number | undefined; artifacts: boolean },
): Promise<object> {
  const { task } = status;
  return {
    id: task.id,
    contextId: task.thread_id,
    status: statusJson(call, status),
    artifacts: artifacts ? await artifactsJson(call, task) : [],
    history: (await historyOf(call.ctx, task, historyLength)).map((message) => messageJson(call, task, message)),
  };
}
