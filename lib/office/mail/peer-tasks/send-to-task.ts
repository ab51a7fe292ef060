import { and, desc, eq } from "drizzle-orm";
import { messages } from "@/db/schema";
import { type BatchMessage, CrewfloorError, isUuid } from "@/lib/contract";
import { requireVoice } from "@/lib/office/core/access/permissions";
import type { Ctx } from "@/lib/office/core/context";
import { noteModel } from "@/lib/office/core/members/reading-style";
import { conflict, forbidden, invalid } from "@/lib/office/core/refusals";
import type { Tx } from "@/lib/office/core/scope";
import { write } from "@/lib/office/core/write";
import { senderCause } from "../chains/sender-cause";
import { AddressBook } from "../messages/address-book";
import { compose } from "../messages/compose";
import type { Draft } from "../messages/draft";
import { postOne } from "../messages/post";
import { requireWithinLimits } from "../messages/rate-limits";
import { findMessage } from "../messages/select-messages";
import { replyTo } from "../replies/reply";
import { findTask, hasEnded, inThreadOf, type PeerTask } from "./task-state";

export interface PeerMessage {
  /** The task to add to. Without it the message is a new one. */
  taskId: string | undefined;
  thread: string | undefined;
  body: Pick<BatchMessage, "content" | "data" | "context" | "attachments" | "correlation_id">;
}

/**
 * A peer is a model, whoever's token it holds. So it writes as an agent: nothing that it says is a person's word, and
 * the rate limits and the chain limit hold it.
 */
function asPeer(tx: Tx): Tx {
  const { actor } = tx;
  const demoted = actor.kind === "agent" ? {} : ({ kind: "agent", access: null, loop_guard: true } as const);
  return tx.as({ ...actor, ...demoted, is_model: true });
}

/** Begins a task of an agent's, or adds to one. */
export function sendToTask(ctx: Ctx, agentId: string, message: PeerMessage): Promise<{ taskId: string }> {
  return write(ctx, async (own) => {
    requireVoice(own, "send messages");
    await noteModel(own);
    const tx = asPeer(own);
    if (message.taskId === undefined) return { taskId: await begin(tx, agentId, message) };
    const task = await findTask(tx, agentId, message.taskId);
    await followUp(tx, task, message);
    return { taskId: task.id };
  });
}

async function draftOf(tx: Tx, input: BatchMessage): Promise<Draft> {
  const draft = await compose({ tx, addresses: new AddressBook(tx, tx.actor), cause: await senderCause(tx) }, input);
  await requireWithinLimits(tx, { messages: 1, requests: draft.request ? 1 : 0 });
  // It keeps the person's handle, where its answer is to go, so readers need to be told that the words are not theirs.
  const isBorrowed = (await tx.directory.member(tx.actor.id)).kind === "human";
  return isBorrowed ? { ...draft, context: { ...draft.context, from_peer: true } } : draft;
}

async function begin(tx: Tx, agentId: string, { thread, body }: PeerMessage): Promise<string> {
  // Its address still serves its old tasks.
  const { handle, removed_at } = await tx.directory.member(agentId);
  if (removed_at) throw new CrewfloorError("unknown_agent", `@${handle} was removed, and takes no new tasks.`);
  const reply_to = thread === undefined ? undefined : (await lastWrittenIn(tx, thread)).id;
  return (await postOne(tx, await draftOf(tx, { ...body, to: agentId, message_type: "request", reply_to }))).message.id;
}

/** Only a thread in which the actor has written is its to carry on. */
async function lastWrittenIn({ db, actor }: Tx, thread: string): Promise<{ id: string; thread_id: string }> {
  const [last] = isUuid(thread)
    ? await db
        .select({ id: messages.id, thread_id: messages.thread_id })
        .from(messages)
        .where(and(inThreadOf(thread), eq(messages.from_agent_id, actor.id)))
        .orderBy(desc(messages.seq))
        .limit(1)
    : [];
  if (last) return last;
  throw invalid("That context is not one of yours. Give one that this server gave you, or none to begin a new one.");
}

async function followUp(tx: Tx, task: PeerTask, { thread, body }: PeerMessage): Promise<void> {
  if (task.asker_id !== tx.actor.id) throw forbidden("Only a task's asker may add to it. To answer it, use reply.");
  if (thread !== undefined && (await lastWrittenIn(tx, thread)).thread_id !== task.thread_id)
    throw invalid("That task is in another context. Give the task's own, or none.");
  if (hasEnded(task) || task.response_id)
    throw conflict("This task has ended. To go on, send a new one in the same context.", { reason: "task_ended" });

  if (task.question_id) return void (await replyTo(tx, await findMessage(tx, task.question_id), body));
  const draft = await draftOf(tx, { ...body, to: task.agent_id, reply_to: task.id });
  // It holds the answer back until a turn has read it. Only a person's word is put into a turn that is running.
  await postOne(tx, { ...draft, steers: { taskId: task.id, state: "next_turn" } });
}
