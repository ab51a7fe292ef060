import { and, asc, eq, inArray, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { agents, chains, deliveries, messages, requests, rooms, turns } from "@/db/schema";
import { anyOf, oneOf } from "@/db/statements";
import { inOffice, isHeld } from "../access/message-visibility";
import { selectDeliveries, transition } from "../deliveries/transitions";
import { announceArrival } from "../messages/announce-message";
import { selectMessages, seqIn } from "../messages/select-messages";
import { callOff } from "../requests/call-off";
import { isOutstanding } from "../requests/request-state";
import { withdraw } from "../requests/withdraw";
import { closeRoom } from "../rooms/end-room";
import { isActive, selectRooms } from "../rooms/room-state";
import { inEach, type Tx } from "../scope";
import { isLive } from "../turns/turn-state";
import { forgetHanded } from "./cause";

function chainIn({ office }: Tx, rootId: string): SQL | undefined {
  return and(eq(chains.office_id, office.id), eq(chains.root_id, rootId));
}

export async function isChainHeld(tx: Tx, rootId: string): Promise<boolean> {
  return (await tx.db.$count(chains, and(chainIn(tx, rootId), isNotNull(chains.held_at)))) > 0;
}

/** Delivers what the limit was holding, and starts the count again. */
export async function resumeChain(tx: Tx, rootId: string): Promise<void> {
  await tx.db.update(chains).set({ held_at: null, count: 0 }).where(chainIn(tx, rootId));
  tx.emit("chain_resumed", { root_id: rootId }, { readers: [], channels: [] });

  const held = await selectMessages(tx, {
    where: and(eq(messages.root_id, rootId), eq(messages.office_id, tx.office.id), isHeld),
  });
  const ids = held.map(({ message }) => message.id);
  const mail = await selectDeliveries(tx, anyOf(deliveries.message_id, ids), oneOf(deliveries.state, "held"));
  await transition(tx, mail, "delivery_released", { state: "queued", available_at: tx.now });
  for (const state of await selectMessages(tx, { where: anyOf(messages.id, ids), orderBy: [asc(messages.seq)] })) {
    const { id, office_id, partner_office_id } = state.message;
    const recipients = mail.filter(({ message_id }) => message_id === id).map(({ agent_id }) => agent_id);
    for (const side of inEach(tx, office_id, partner_office_id)) announceArrival(side, state, recipients);
  }
}

/** Cancels all that is unfinished in a chain. Its count stays, so that a bot which carries on is held again at once. */
export async function stopChain(tx: Tx, rootId: string): Promise<void> {
  await tx.db.update(chains).set({ held_at: null }).where(chainIn(tx, rootId));
  tx.emit("chain_stopped", { root_id: rootId }, { readers: [], channels: [] });

  const inChain = and(eq(messages.root_id, rootId), inOffice(tx.office.id));
  // An answer that is still held will never arrive, so its request is called off with the unanswered ones.
  const withheld = tx.db.select({ id: messages.id }).from(messages).where(and(inChain, isHeld));
  await tx.db
    .update(requests)
    .set({ outcome: "pending", response_id: null })
    .where(and(eq(requests.to_office_id, tx.office.id), inArray(requests.response_id, withheld)));

  const wakesAgent = sql`exists (
    select from ${deliveries} d join ${agents} a on a.id = d.agent_id
    where d.message_id = ${messages.id} and d.state in ('queued', 'leased', 'held') and a.kind = 'agent'
  )`;
  await endSwarmsIn(tx, rootId);
  const unfinished = await selectMessages(tx, {
    where: and(inChain, or(isOutstanding, wakesAgent)),
    orderBy: [seqIn(tx.office.id)],
  });
  const [open, mail] = [
    unfinished.flatMap(({ request }) => request ?? []),
    unfinished.filter(({ request }) => !request),
  ];

  await withdraw(
    tx,
    mail.map(({ message }) => message.id),
  );
  await tx.db
    .update(turns)
    .set({ cancelled: true })
    .where(and(isLive, eq(turns.office_id, tx.office.id), eq(turns.root_id, rootId)));
  await callOff(tx, open, `@${tx.actor.handle} stopped the loop that it was part of.`);
  await forgetHanded(tx, rootId);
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
  for (const room of swarms) await closeRoom(tx, room);
}
