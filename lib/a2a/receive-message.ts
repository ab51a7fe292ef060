import { Message, type Part, Role } from "@a2a-js/sdk";
import { z } from "zod";
import { BatchMessage, isCrewfloorError, LIMITS, parseInput, UploadQuery } from "@/lib/contract";
import { fingerprintOf } from "@/lib/http/idempotency-key";
import { maskFor } from "@/lib/http/mask-input";
import { protocolRoutes } from "@/lib/http/protocol-routes";
import type { Ctx } from "@/lib/office/core/context";
import { hashSecret } from "@/lib/office/core/credentials/secrets";
import { uploadFile } from "@/lib/office/core/files/upload-file";
import { invalid } from "@/lib/office/core/refusals";
import { sendToTask } from "@/lib/office/mail/peer-tasks/send-to-task";
import { PEER_PREFIX } from "@/lib/office/mail/peer-tasks/task-state";
import type { PeerCall } from "./caller";

const NO_TEXT = "(This message has only data or files.)";

const Identified = z.object({
  messageId: z
    .string()
    .regex(/\S/, { error: "is required" })
    .max(LIMITS.titleCharacters - PEER_PREFIX.length),
});

/** A file by URL is passed on as its address. Whether to fetch it is for the agent, within its sandbox's rules. */
function textOf({ content, filename }: Part): string[] {
  if (content?.$case === "text") return [content.value];
  if (content?.$case !== "url") return [];
  return [`A file${filename && `, ${JSON.stringify(filename)},`} is at ${content.value}`];
}

function bodyOf({ messageId, parts, metadata, referenceTaskIds }: Message): object {
  const text = parts.flatMap(textOf).join("\n\n");
  const data: unknown[] = parts.flatMap(({ content }) => (content?.$case === "data" ? [content.value] : []));
  const hasFiles = parts.some(({ content }) => content?.$case === "raw");
  const about = { ...metadata, ...(referenceTaskIds.length > 0 && { referenceTaskIds }) };
  return {
    content: text.trim() === "" && (data.length > 0 || hasFiles) ? NO_TEXT : text,
    data: data.length > 1 ? data : data[0],
    context: Object.keys(about).length > 0 ? { metadata: about } : undefined,
    correlation_id: PEER_PREFIX + messageId,
  };
}

/** Stores a peer's message, once however often it is repeated, and gives the id of its task. */
export async function receiveMessage(
  { ctx, agent, exchange }: PeerCall,
  message: Message | undefined,
): Promise<string> {
  if (!message) throw invalid('"message" is required.');
  const { messageId } = parseInput(Identified, { messageId: message.messageId });
  if (message.role !== Role.ROLE_USER) throw invalid('"message.role" must be ROLE_USER.');

  // A file's bytes are not masked, here as in any upload: a change in them would corrupt it.
  const mask = maskFor(ctx, exchange.runtime);
  const body = parseInput(BatchMessage, mask(bodyOf(message)));
  const files = message.parts.flatMap(({ content, filename }, i) =>
    content?.$case === "raw"
      ? [{ bytes: content.value, ...parseInput(UploadQuery, { name: mask(filename.trim()) || `part-${i + 1}` }) }]
      : [],
  );
  if (files.length > LIMITS.attachments) throw invalid(`A message may have ${LIMITS.attachments} files at most.`);

  const fingerprint = fingerprintOf(protocolRoutes.a2a, {}, Message.toJSON(message));
  const once = (step: string): Ctx => {
    const key = hashSecret(JSON.stringify(["a2a", agent.id, messageId, step]));
    return { ...ctx, idempotency: { key, fingerprint, onReplay() {} } };
  };
  try {
    const attachments: string[] = [];
    for (const [i, { name, bytes }] of files.entries()) {
      const upload = { declaredSize: bytes.length, bytes: [bytes] };
      attachments.push((await uploadFile(once(`file ${i}`), { name }, upload)).id);
    }
    const place = { taskId: message.taskId || undefined, thread: message.contextId || undefined };
    return (await sendToTask(once("send"), agent.id, { ...place, body: { ...body, attachments } })).taskId;
  } catch (error) {
    if (!isCrewfloorError(error) || error.code !== "idempotency_mismatch") throw error;
    throw invalid('This "messageId" was used for a different message. Give each message an id of its own.');
  }
}
