import { CrewfloorError } from "@/lib/contract";
import { requirePartnership, requireReach, requireShareable } from "../access/reachability";
import { requireWithinLimits } from "../messages/rate-limits";
import type { StoredMessage } from "../messages/select-messages";
import { senderCause } from "../messages/sender-cause";
import { conflict } from "../refusals";
import type { Tx } from "../scope";
import { followRequest } from "./follow-request";
import { type AnswerText, recordAnswer } from "./record-answer";
import { requestRow } from "./request-state";

/** Answers a message that the actor received, and moves on the job or the room that asked it. */
export async function answer(tx: Tx, { message, request }: StoredMessage, text: AnswerText): Promise<StoredMessage> {
  if (request?.outcome === "responded") {
    const advice = "This request has its answer already. To add to it, send a new message with reply_to.";
    throw new CrewfloorError("already_answered", advice, { response_id: request.response_id });
  }
  const sender = await tx.directory.member(message.from_agent_id);
  // A sandbox that has become strict since may still give the one answer that it owes.
  await (request ? requirePartnership : requireReach)(tx, tx.actor, sender);
  if (message.cancelled_at) throw conflict("This message was cancelled, so no answer is wanted. Stop working on it.");
  if (sender.removed_at)
    throw conflict(`@${sender.handle} has been removed from the office, so nobody would read a reply.`);
  if (sender.office_id !== tx.office.id) requireShareable(tx.office, text);
  if (!request) {
    await senderCause(tx);
    await requireWithinLimits(tx, { messages: 1, requests: 0 });
  }

  const response = await recordAnswer(tx, message, request, text);
  if (request?.job_id || request?.session_id) {
    await followRequest(tx, await requestRow(tx, message.id), { response: response.message });
  }
  return response;
}
