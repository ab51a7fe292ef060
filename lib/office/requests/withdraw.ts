import { and, ne, or } from "drizzle-orm";
import { deliveries, messages, type RequestRow, requests, turns } from "@/db/schema";
import { anyOf, oneOf } from "@/db/statements";
import { channel } from "@/lib/contract";
import { discard, selectDeliveries } from "../deliveries/transitions";
import { announceToSender } from "../messages/announce-message";
import { messageView } from "../messages/message-view";
import { selectMessages } from "../messages/select-messages";
import { inEach, type Tx } from "../scope";
import { changeRequest, isFinal, selectRequests } from "./request-state";

/**
 * Stops all work on some messages and on everything delegated for them: requests are cancelled, mail is discarded,
 * and live turns are told to stop. It tells no asker; whoever withdraws a request decides who must hear of it.
 */
export async function withdraw(tx: Tx, messageIds: string[]): Promise<void> {
  if (messageIds.length === 0) return;
  const tree = await delegatedFor(tx, messageIds);
  const taskIds = new Set([...messageIds, ...tree.keys()]);

  const cancelledIds = messageIds.filter((id) => !tree.has(id));
  for (const request of tree.values()) {
    const named = messageIds.includes(request.message_id);
    if (isFinal(request) || !(named || request.open || request.outcome === "pending")) continue;
    await changeRequest(tx, request, "request_cancelled", { outcome: "cancelled", open: false });
    cancelledIds.push(request.message_id);
  }

  const mail = await selectDeliveries(
    tx,
    oneOf(deliveries.state, "queued", "leased", "held", "dead"),
    or(
      anyOf(deliveries.message_id, taskIds),
      and(anyOf(deliveries.task_id, taskIds), ne(deliveries.task_id, deliveries.message_id)),
    ),
  );
  await discard(tx, mail);
  await stopTurns(tx, taskIds);
  await markCancelled(
    tx,
    cancelledIds,
    new Set(mail.filter(({ state }) => state === "held").map(({ message_id }) => message_id)),
  );
}

/** The next heartbeat of each live turn on these tasks says to stop, and the turn sends nothing more. */
export async function stopTurns({ db }: Tx, taskIds: Iterable<string>): Promise<void> {
  await db
    .update(turns)
    .set({ cancelled: true })
    .where(and(oneOf(turns.status, "live"), anyOf(turns.task_id, taskIds)));
}

/** The requests among the messages, and all below them. It passes through answered ones, whose delegations may live on. */
async function delegatedFor(tx: Tx, messageIds: string[]): Promise<Map<string, RequestRow>> {
  const tree = new Map<string, RequestRow>();
  for (let level = messageIds; level.length > 0; ) {
    const linked = [requests.message_id, requests.task_id, requests.fallback_of].map((column) => anyOf(column, level));
    const found = (await selectRequests(tx, or(...linked))).filter(({ message_id }) => !tree.has(message_id));
    for (const request of found) {
      inEach(tx, request.office_id, request.to_office_id);
      tree.set(request.message_id, request);
    }
    level = found.map(({ message_id }) => message_id);
  }
  return tree;
}

async function markCancelled(tx: Tx, ids: string[], neverSeen: Set<string>): Promise<void> {
  if (ids.length === 0) return;
  await tx.db.update(messages).set({ cancelled_at: tx.now }).where(anyOf(messages.id, ids));
  for (const state of await selectMessages(tx, { where: anyOf(messages.id, ids) })) {
    const { id, from_agent_id: sender, to_agent_id: recipient, office_id, partner_office_id } = state.message;
    for (const side of inEach(tx, office_id, partner_office_id)) {
      if (!recipient || neverSeen.has(id)) announceToSender(side, "message_cancelled", state);
      else {
        const audience = { readers: [sender, recipient], channels: [channel.agent(recipient)], messageId: id };
        side.emit("message_cancelled", messageView(state, side.office.id), audience);
      }
    }
  }
}
