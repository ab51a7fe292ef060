import type { Message, Reply } from "@/lib/contract";
import { requireTrueClaims, requireVoice } from "../access/permissions";
import type { Ctx } from "../context";
import { forbidden } from "../refusals";
import { answer } from "../requests/answer";
import type { Tx } from "../scope";
import { writeOnce } from "../write";
import { messageView } from "./message-view";
import { findMessage, type StoredMessage } from "./select-messages";

export function reply(ctx: Ctx, messageId: string, input: Reply): Promise<Message> {
  return writeOnce(ctx, async (tx) => {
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
  return answer(tx, original, input);
}
