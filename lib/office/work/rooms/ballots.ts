import { randomUUID } from "node:crypto";
import { proposals, type RequestRow, type RoomRow, type VoteRow, votes } from "@/db/schema";
import { only } from "@/db/statements";
import type { Proposal, Vote } from "@/lib/contract";
import { NO_OUTPUT } from "@/lib/contract";
import type { Scope, Tx } from "@/lib/office/core/scope";
import { emitInRoom } from "./room-state";
import { inRound, proposalViews } from "./room-view";

type Candidate = Pick<Proposal, "id" | "number" | "agent_id">;

/** This round's proposals without their texts, which every ballot would otherwise load under the office's lock. */
export function candidatesOf({ db }: Scope, room: RoomRow): Promise<Candidate[]> {
  const { id, number, agent_id } = proposals;
  return db.select({ id, number, agent_id }).from(proposals).where(inRound(room));
}

/** Adds the actor's proposal to this round, unless it has made one. */
export async function addProposal(tx: Tx, room: RoomRow, content: string): Promise<Proposal | undefined> {
  const made = await candidatesOf(tx, room);
  if (made.some(({ agent_id }) => agent_id === tx.actor.id)) return undefined;
  const id = randomUUID();
  const values = { id, ...ballotOf(tx, room), number: made.length + 1, content };
  const rows = await tx.db.insert(proposals).values(values).returning();
  const view = async (side: Scope): Promise<Proposal> => only(await proposalViews(side, rows));
  await emitInRoom(tx, room, "proposal_created", view, { messageId: id });
  return view(tx);
}

/** Adds the actor's vote to this round, unless it has cast one. */
export async function addVote(tx: Tx, room: RoomRow, proposal: Candidate): Promise<Vote | undefined> {
  const values = { id: randomUUID(), ...ballotOf(tx, room), proposal_id: proposal.id };
  const [row] = await tx.db.insert(votes).values(values).onConflictDoNothing().returning();
  const vote = row && { ...row, created_at: row.created_at.toISOString() };
  if (vote) await emitInRoom(tx, room, "vote_cast", async () => vote);
  return vote;
}

function ballotOf(
  { actor, now }: Tx,
  room: RoomRow,
): Pick<VoteRow, "session_id" | "agent_id" | "round" | "created_at"> {
  return { session_id: room.id, agent_id: actor.id, round: room.round, created_at: now };
}

/** The number in an answer's last `VOTE <number>`, since a model may weigh several before it settles on one. */
export function readVote(answer: string): number | undefined {
  const last = [...answer.matchAll(/\bVOTE[\s:#*]{0,8}(\d{1,9})/gi)].at(-1);
  return last && Number(last[1]);
}

/** Counts the actor's answer to a swarm's request. One that holds no proposal or no vote abstains. */
export async function countAnswer(tx: Tx, room: RoomRow, { purpose }: RequestRow, content: string): Promise<void> {
  if (purpose === "proposal" && content !== NO_OUTPUT) await addProposal(tx, room, content);
  if (purpose !== "vote") return;
  const number = readVote(content);
  const chosen = (await candidatesOf(tx, room)).find((proposal) => proposal.number === number);
  if (chosen) await addVote(tx, room, chosen);
}
