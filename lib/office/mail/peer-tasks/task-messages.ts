import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { messages, requests } from "@/db/schema";
import type { Message } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { reading } from "@/lib/office/core/scope";
import { messageView } from "../messages/message-view";
import { firstMessages, seqIn, visible } from "../messages/select-messages";
import { hasEnded, type PeerTask } from "./task-state";

const HISTORY_MESSAGES = 100;
const HISTORY_BYTES = 1024 * 1024;

/** What the agent or the office has told the asker about a task, apart from its answer. */
export function toldAbout({ id, thread_id, asker_id, agent_id }: PeerTask): SQL {
  return sql`(
    select m.id from ${messages} m where m.thread_id = ${thread_id} and m.to_agent_id = ${asker_id}
      and (m.from_agent_id = ${agent_id} or m.from_kind = 'system')
      and ${id} in (m.parent_id, m.reply_to) and m.message_type <> 'response'
  )`;
}

/** Oldest first, and only what the caller may read. */
async function newest(ctx: Ctx, where: SQL | undefined, limit: number): Promise<Message[]> {
  const scope = reading(ctx);
  const { rows } = await firstMessages(scope, {
    where: and(where, visible(scope)),
    orderBy: [desc(seqIn(ctx.office.id))],
    limit,
    maxBytes: HISTORY_BYTES,
  });
  return rows.reverse().map((stored) => messageView(stored, ctx.office.id));
}

/** The request, and what its two parties have said about it. The asker's next request is a task of its own. */
export async function historyOf(ctx: Ctx, task: PeerTask, limit: number = HISTORY_MESSAGES): Promise<Message[]> {
  if (limit === 0) return [];
  const { id, thread_id, asker_id, agent_id } = task;
  const said = sql`(${messages.id} = ${id} or ${messages.id} in ${toldAbout(task)} or (
    ${messages.from_agent_id} = ${asker_id} and ${messages.to_agent_id} = ${agent_id} and ${requests.message_id} is null
    and (${messages.reply_to} = ${id} or ${messages.reply_to} in ${toldAbout(task)})
  ))`;
  return newest(ctx, and(eq(messages.thread_id, thread_id), said), Math.min(limit, HISTORY_MESSAGES));
}

/** What explains a task's state: the question that it waits on, the reason for its end, or the latest word on it. */
export async function statusMessageOf(ctx: Ctx, task: PeerTask): Promise<Message | undefined> {
  if (task.state === "completed") return undefined;
  const latest = and(
    sql`${messages.id} in ${toldAbout(task)} and ${requests.message_id} is null`,
    hasEnded(task) ? eq(messages.from_kind, "system") : undefined,
  );
  return (await newest(ctx, task.question_id ? eq(messages.id, task.question_id) : latest, 1))[0];
}

export async function answerOf(ctx: Ctx, { state, response_id }: PeerTask): Promise<Message | undefined> {
  return state === "completed" && response_id ? (await newest(ctx, eq(messages.id, response_id), 1))[0] : undefined;
}
