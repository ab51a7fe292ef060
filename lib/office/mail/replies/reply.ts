import type { Message, Reply } from "@/lib/contract";
import { requireTrueClaims, requireVoice } from "@/lib/office/core/access/permissions";
import type { Ctx } from "@/lib/office/core/context";
import { findAttachments } from "@/lib/office/core/files/attachments";
import { requireReadableFiles } from "@/lib/office/core/files/file-access";
import { forbidden } from "@/lib/office/core/refusals";
import type { Tx } from "@/lib/office/core/scope";
import { write } from "@/lib/office/core/write";
import { messageView } from "../messages/message-view";
import { findMessage, type StoredMessage } from "../messages/select-messages";
import { refuseIfFollowUpUnread } from "../requests/unread-follow-up";
import { sendReply } from "./send-reply";

export function reply(ctx: Ctx, messageId: string, input: Reply): Promise<Message> {
  return write(ctx, async (tx) => {
    requireVoice(tx, "reply");
    return messageView(await replyTo(tx, await findMessage(tx, messageId), input), tx.office.id);
  });
}

/** A broadcast is addressed to all who can read it, people included. */
export async function replyTo(tx: Tx, original: StoredMessage, input: Reply): Promise<StoredMessage> {
  requireTrueClaims(tx, input);
  const { to_agent_id: recipientId, from_agent_id: senderId } = original.message;
  if (recipientId ? recipientId !== tx.actor.id : senderId === tx.actor.id) {
    throw forbidden("Only a message's recipient may reply to it. To follow up, send a new message with reply_to.");
  }
  if (original.request?.open && original.request.job_id) await refuseIfFollowUpUnread(tx, original.message.id);
  await requireReadableFiles(tx, input.context);
  return sendReply(tx, original, { ...input, attachments: await findAttachments(tx, input.attachments) });
}
