import { and, count, eq, gte, inArray } from "drizzle-orm";
import { proposals, type RoomRow, requests, votes } from "@/db/schema";
import { oneOf } from "@/db/statements";
import { clip, type Proposal } from "@/lib/contract";
import type { Member } from "@/lib/office/core/members/member";
import type { Tx } from "@/lib/office/core/scope";
import { cancelMessages } from "@/lib/office/mail/requests/cancel-messages";
import { isFinal } from "@/lib/office/mail/requests/request-state";
import { closeRoom } from "./end-room";
import { note } from "./room-notes";
import { askInRoom, roomRequests } from "./room-requests";
import { changeRoom, roomRow } from "./room-state";
import { quorumOf, tallyOf } from "./room-view";

const LISTED_CHARACTERS = 60_000;

function listProposals(tally: Proposal[], label: (proposal: Proposal) => string): string {
  const each = Math.ceil(LISTED_CHARACTERS / tally.length);
  // Quoted line by line, so that one proposal cannot pose as another.
  return tally
    .map((proposal) => `${label(proposal)}\n${clip(proposal.content, each).replace(/^/gm, "> ")}`)
    .join("\n\n");
}

export async function askForProposals(tx: Tx, room: RoomRow, author?: Member): Promise<void> {
  const last = await tallyOf(tx, room, room.round - 1);
  const listed = listProposals(
    last,
    ({ handle, votes }) => `By @${handle}, with ${votes} vote${votes === 1 ? "" : "s"}:`,
  );
  const recap = last.length > 0 ? `No proposal won the last round.\n\n${listed}` : "";
  const ask = `Round ${room.round} of ${room.max_rounds}. Answer with your proposal, and nothing else.`;
  await askInRoom(tx, room, room.voters, {
    purpose: "proposal",
    content: [room.task, recap, ask].filter(Boolean).join("\n\n"),
    author,
  });
}

/** The first of this round's proposals that has a quorum, with its whole text. */
async function winnerOf({ db }: Tx, room: RoomRow): Promise<Pick<Proposal, "id" | "content"> | undefined> {
  const agreed = db
    .select({ id: votes.proposal_id })
    .from(votes)
    .where(and(eq(votes.session_id, room.id), eq(votes.round, room.round)))
    .groupBy(votes.proposal_id)
    .having(gte(count(), quorumOf(room)));
  const { id, content, number } = proposals;
  const [winner] = await db.select({ id, content }).from(proposals).where(inArray(id, agreed)).orderBy(number).limit(1);
  return winner;
}

/** Takes a swarm as far as its proposals and votes so far allow. */
export async function advanceSwarm(tx: Tx, roomId: string): Promise<void> {
  const room = await roomRow(tx, roomId);
  if (room.phase !== "proposing" && room.phase !== "voting") return;
  const winner = await winnerOf(tx, room);
  if (winner) return adopt(tx, room, "agreed", winner);

  const asked = await roomRequests(tx, room, oneOf(requests.purpose, "proposal", "vote"));
  if (asked.some(({ outcome }) => outcome === "pending")) return;
  // An answer that came after its phase would be counted in the wrong one.
  await cancelMessages(
    tx,
    asked.filter((request) => !isFinal(request)).map(({ message_id }) => message_id),
  );

  const tally = await tallyOf(tx, room);
  const undecided = room.voters.filter(
    (id) => room.participants.includes(id) && !tally.some(({ voter_ids }) => voter_ids.includes(id)),
  );
  if (room.phase === "proposing" && tally.length > 0 && undecided.length > 0) {
    const listed = listProposals(tally, ({ number, handle }) => `Proposal ${number}, by @${handle}:`);
    const content = `${room.task}\n\n${listed}\n\nChoose the best proposal. End your answer with "VOTE" and its number.`;
    await askInRoom(tx, await changeRoom(tx, room, "collaboration_updated", { phase: "voting" }), undecided, {
      purpose: "vote",
      content,
    });
    return;
  }

  await note(tx, room, `No agreement in round ${room.round}: ${shortfall(room, tally)}.`);
  if (room.round < room.max_rounds) {
    const next = { phase: "proposing", round: room.round + 1, voters: room.participants } as const;
    await askForProposals(tx, await changeRoom(tx, room, "collaboration_updated", next));
  } else await changeRoom(tx, room, "collaboration_updated", { phase: "picking" });
}

function shortfall(room: RoomRow, tally: Proposal[]): string {
  if (tally.length === 0) return "nothing was proposed";
  const [most, needed] = [Math.max(...tally.map(({ votes }) => votes)), quorumOf(room)];
  return `the best proposal had ${most} of the ${needed} vote${needed === 1 ? "" : "s"} needed`;
}

/** Makes a proposal the room's result and one of its decisions, and ends the room. */
export async function adopt(
  tx: Tx,
  room: RoomRow,
  how: "agreed" | "picked",
  { id, content }: Pick<Proposal, "id" | "content">,
): Promise<void> {
  const shared_context = { ...room.shared_context, decisions: [...room.shared_context.decisions, content] };
  const decided = await changeRoom(tx, room, "context_update", {
    shared_context,
    context_version: room.context_version + 1,
  });
  await closeRoom(tx, decided, how, { result: content, winning_proposal_id: id });
}
