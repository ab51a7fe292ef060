import { and, eq, or, sql } from "drizzle-orm";
import { agents, deliveries, messages, requests, rooms, turns } from "@/db/schema";
import { anyOf, filteredTo, idsOf } from "@/db/statements";
import { inOffice, isHeld } from "@/lib/office/core/access/message-visibility";
import { forgetChain } from "@/lib/office/core/members/handed-mail";
import { inEach, type Tx } from "@/lib/office/core/scope";
import { endHold, heldIn } from "@/lib/office/mail/chains/held-chains";
import { selectDeliveries, transition, UNSETTLED } from "@/lib/office/mail/deliveries/transitions";
import { announceArrival } from "@/lib/office/mail/messages/announce-message";
import { eachMessage, seqIn } from "@/lib/office/mail/messages/select-messages";
import { cancelMessages } from "@/lib/office/mail/requests/cancel-messages";
import { cancelRequests } from "@/lib/office/mail/requests/cancel-requests";
import { forgetResponses, isOutstanding } from "@/lib/office/mail/requests/request-state";
import { cancelTurns } from "@/lib/office/turns/turn-state";
import { dropJobsOfChain } from "@/lib/office/work/jobs/plans/drop-jobs";
import { closeRoom } from "@/lib/office/work/rooms/end-room";
import { isActive, selectRooms } from "@/lib/office/work/rooms/room-state";

/** Delivers what the limit was holding, and starts the count again. */
export async function resumeChain(tx: Tx, rootId: string): Promise<void> {
  await endHold(tx, rootId, "chain_resumed");

  const ids = idsOf(
    await tx.db.select({ id: messages.id }).from(messages).where(heldIn(tx, rootId)).orderBy(messages.seq),
  );
  const mail = await selectDeliveries(tx, anyOf(deliveries.message_id, ids), filteredTo(deliveries.state, "held"));
  await transition(tx, mail, "delivery_released", { state: "queued", available_at: tx.now });
  for await (const state of eachMessage(tx, ids)) {
    const { id, office_id, partner_office_id } = state.message;
    const recipients = mail.filter(({ message_id }) => message_id === id).map(({ agent_id }) => agent_id);
    for (const side of inEach(tx, office_id, partner_office_id)) announceArrival(side, state, recipients);
    await tx.storeLargeEvents();
  }
}

/** Cancels all that is unfinished in a chain. Its count stays, so that a bot which carries on is held again at once. */
export async function stopChain(tx: Tx, rootId: string): Promise<void> {
  await endHold(tx, rootId, "chain_stopped");

  const inChain = and(eq(messages.root_id, rootId), inOffice(tx.office.id));
  // An answer that is still held will never arrive, so its request is cancelled with the unanswered ones.
  const withheld = tx.db.select({ id: messages.id }).from(messages).where(and(inChain, isHeld()));
  await forgetResponses(tx, withheld);

  const wakesAgent = sql`exists (
    select from ${deliveries} d join ${agents} a on a.id = d.agent_id
    where d.message_id = ${messages.id} and ${filteredTo(sql`d.state`, ...UNSETTLED)} and a.kind = 'agent' offset 0
  )`;
  await endSwarmsIn(tx, rootId);
  const unfinished = await tx.db
    .select({ id: messages.id, request: requests })
    .from(messages)
    .leftJoin(requests, eq(requests.message_id, messages.id))
    .where(and(inChain, or(isOutstanding, wakesAgent)))
    .orderBy(seqIn(tx.office.id));
  const [open, mail] = [
    unfinished.flatMap(({ request }) => request ?? []),
    unfinished.filter(({ request }) => !request),
  ];

  await cancelMessages(tx, idsOf(mail));
  await cancelTurns(tx, eq(turns.office_id, tx.office.id), eq(turns.root_id, rootId));
  await cancelRequests(tx, open, `@${tx.actor.handle} stopped the loop that it was part of.`);
  await dropJobsOfChain(tx, rootId);
  await forgetChain(tx, rootId);
}

/** A swarm that an agent opened in the chain would meet the cancellations with a new round. */
async function endSwarmsIn(tx: Tx, rootId: string): Promise<void> {
  const asksInChain = sql`exists (
    select from ${requests} r join ${messages} m on m.id = r.message_id join ${agents} a on a.id = r.giver_id
    where r.session_id = collaboration_sessions.id and r.open and m.root_id = ${rootId} and a.kind = 'agent'
  )`;
  const swarms = await selectRooms(
    tx,
    eq(rooms.office_id, tx.office.id),
    isActive,
    eq(rooms.mode, "swarm"),
    asksInChain,
  );
  for (const room of swarms) await closeRoom(tx, room, "stopped");
}
