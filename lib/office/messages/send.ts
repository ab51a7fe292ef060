import { type BatchMessage, CrewfloorError, handleKey, isCrewfloorError } from "@/lib/contract";
import { requireVoice } from "../access/permissions";
import { type Cause, causeOf } from "../chains/cause";
import { conflict, invalid } from "../refusals";
import type { Tx } from "../scope";
import { AddressBook } from "./address-book";
import { compose, namedRecipient, requireRequest } from "./compose";
import type { Draft } from "./draft";
import { post } from "./post";
import { requireWithinLimits } from "./rate-limits";
import { replyTo } from "./reply";
import { findMessage, type StoredMessage } from "./select-messages";

/** What an agent's next messages follow from. A cancelled turn sends nothing, by its output or by the API. */
export async function senderCause(tx: Tx): Promise<Cause | null> {
  if (tx.actor.kind !== "agent") return null;
  const cause = await causeOf(tx, tx.actor.id);
  if (cause.turn?.cancelled)
    throw conflict("The request that your turn serves was cancelled. Stop working on it, and end the turn.");
  return cause;
}

/** Sends a caller's messages in order. A refusal of any one undoes them all, with the transaction. */
export async function send(tx: Tx, inputs: BatchMessage[]): Promise<StoredMessage[]> {
  requireVoice(tx, "send messages");
  const composer = { tx, addresses: new AddressBook(tx, tx.actor), cause: await senderCause(tx) };
  const sent: StoredMessage[] = [];
  const drafts: Draft[] = [];
  const flush = async (): Promise<void> => {
    await requireWithinLimits(tx, {
      messages: drafts.length,
      requests: drafts.filter(({ request }) => request).length,
    });
    sent.push(...(await post(tx, drafts.splice(0))));
  };

  for (const [index, input] of inputs.entries()) {
    try {
      if (input.message_type === "response") {
        await flush();
        sent.push(await respond(tx, input));
      } else drafts.push(await compose(composer, input));
    } catch (error) {
      if (inputs.length === 1 || !isCrewfloorError(error)) throw error;
      throw new CrewfloorError(error.code, `messages[${index}]: ${error.message} Nothing was sent.`, {
        ...error.details,
        index,
      });
    }
  }
  await flush();
  return sent;
}

async function respond(tx: Tx, input: BatchMessage): Promise<StoredMessage> {
  if (!input.reply_to) throw invalid('A response needs "reply_to": the id of the message that it answers.');
  requireRequest("response", { timeout_s: input.timeout_s, fallback_to: input.fallback_to });
  const original = await findMessage(tx, input.reply_to);
  const named = namedRecipient(input);
  const { from_agent_id: senderId } = original.message;
  const sendersNames = [senderId, handleKey(await tx.directory.address(senderId, tx.office.id))];
  if (named !== undefined && !sendersNames.includes(handleKey(named))) {
    throw invalid('A response goes to the sender of "reply_to", and "to" names someone else. Leave "to" out.');
  }
  return replyTo(tx, original, input);
}
