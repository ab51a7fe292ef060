import { and, eq, type SQL } from "drizzle-orm";
import { proposals, type RoomPurpose, type RoomRow, requests } from "@/db/schema";
import type { CastVote, Proposal, Propose, Vote } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { findById } from "@/lib/office/core/find-by-id";
import { conflict, forbidden, invalid, notFound } from "@/lib/office/core/refusals";
import type { Tx } from "@/lib/office/core/scope";
import { write } from "@/lib/office/core/write";
import { messageRow } from "@/lib/office/mail/messages/select-messages";
import { recordReply } from "@/lib/office/mail/replies/record-reply";
import { addProposal, addVote, candidatesOf } from "./ballots";
import { roomRequests } from "./room-requests";
import { findActiveRoom } from "./room-state";
import { say } from "./say";
import { adopt, advanceSwarm } from "./swarm";

export function propose(ctx: Ctx, sessionId: string, { content }: Propose): Promise<Proposal> {
  return write(ctx, async (tx) => {
    const room = await findOpenRound(tx, sessionId);
    if (room.phase !== "proposing")
      throw conflict("Voting has begun, so this round takes no more proposals. Cast your vote.");
    const proposal = await addProposal(tx, room, content);
    if (!proposal) throw conflict("You have made your proposal for this round. Wait for the vote.");
    await settle(tx, room, "proposal", content);
    return proposal;
  });
}

export function vote(ctx: Ctx, sessionId: string, { proposal_id }: CastVote): Promise<Vote> {
  return write(ctx, async (tx) => {
    const room = await findOpenRound(tx, sessionId);
    const proposal = (await candidatesOf(tx, room)).find(({ id }) => id === proposal_id);
    if (!proposal) throw notFound("proposal of this round", proposal_id);
    const cast = await addVote(tx, room, proposal);
    if (!cast) throw conflict("You have voted in this round, and a vote cannot be changed.");
    await settle(tx, room, "vote", `VOTE ${proposal.number}`);
    return cast;
  });
}

/** A person's choice, once the rounds have run out. Any round's proposal may be picked. */
export async function pickProposal(tx: Tx, sessionId: string, proposalId: string | undefined): Promise<void> {
  const room = await findActiveRoom(tx, sessionId);
  if (room.phase !== "picking")
    throw conflict("This room is not waiting for a person to pick. Let its rounds run, or end it.");
  if (!proposalId) throw invalid('"pick" needs "proposal_id": the proposal that is to win.');
  await adopt(tx, room, "picked", await findProposal(tx, room, proposalId));
}

function findProposal(tx: Tx, room: RoomRow, proposalId: string): Promise<typeof proposals.$inferSelect> {
  const inRoom = (id: string): SQL | undefined => and(eq(proposals.id, id), eq(proposals.session_id, room.id));
  return findById("proposal", proposalId, (id) => tx.db.select().from(proposals).where(inRoom(id)));
}

async function findOpenRound(tx: Tx, sessionId: string): Promise<RoomRow> {
  const room = await findActiveRoom(tx, sessionId);
  if (!room.participants.includes(tx.actor.id))
    throw forbidden("Only a room's participants propose and vote. Join it first.");
  if (room.mode !== "swarm") throw conflict("Only a swarm has proposals and votes. Post a message, or add a decision.");
  if (room.phase === "picking") throw conflict("The rounds have run out, and a person will pick the result.");
  if (!room.voters.includes(tx.actor.id))
    throw conflict("This round began before you joined. You take part from the next.");
  return room;
}

/** Answers the request that the room had sent for this, so that it costs no turn. */
async function settle(tx: Tx, room: RoomRow, purpose: RoomPurpose, content: string): Promise<void> {
  const [request] = await roomRequests(
    tx,
    room,
    eq(requests.purpose, purpose),
    eq(requests.to_agent_id, tx.actor.id),
    eq(requests.open, true),
  );
  if (request) await recordReply(tx, await messageRow(tx, request.message_id), request, { content });
  await say(tx, room, tx.actor, content);
  await advanceSwarm(tx, room.id);
}
