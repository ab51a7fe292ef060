import { and, desc, eq, isNull, type SQL, sql } from "drizzle-orm";
import { agents, deliveries, messages, requests } from "@/db/schema";
import { isHeld } from "@/lib/office/core/access/message-visibility";
import { findById } from "@/lib/office/core/find-by-id";
import type { Scope } from "@/lib/office/core/scope";
import { PROGRESS } from "../messages/message-view";

/** Begins the `correlation_id` of what a peer sends. The rest is the peer's own id for the message. */
export const PEER_PREFIX = "a2a:";

export type TaskState = "submitted" | "working" | "input_required" | "completed" | "failed" | "cancelled";

/** A request as an agent of another framework sees it. Nothing is stored for it: all of this is derived. */
export interface PeerTask {
  id: string;
  thread_id: string;
  asker_id: string;
  agent_id: string;
  state: TaskState;
  updated_at: Date;
  /** The chain limit is holding the request or its answer. */
  held: boolean;
  response_id: string | null;
  /** What the agent has asked its asker about this work, and is waiting to hear. */
  question_id: string | null;
}

export function hasEnded({ state }: Pick<PeerTask, "state">): boolean {
  return state === "completed" || state === "failed" || state === "cancelled";
}

/** A question to a person is for that person to answer, and not for a program that holds their token. */
const openQuestion: SQL = sql`case when requests.open then (
  select q.id from ${requests} r join ${messages} q on q.id = r.message_id
    join ${deliveries} d on d.message_id = q.id and d.state <> 'held'
  where r.open and r.from_agent_id = requests.to_agent_id and r.to_agent_id = requests.from_agent_id
    and r.session_id is null and requests.message_id in (q.parent_id, q.reply_to)
    and exists (select from ${agents} a where a.id = r.to_agent_id and a.kind = 'agent')
  order by q.id limit 1
) end`;

const answerIsHeld: SQL = isHeld(sql`requests.response_id`);

/** A request that is past its deadline and still being worked on has not failed, since an ending must be final. */
export const stateOfTask: SQL<TaskState> = sql`case
  when requests.outcome = 'cancelled' then 'cancelled'
  when requests.outcome = 'responded' then case when ${answerIsHeld} then 'working' else 'completed' end
  when requests.outcome = 'failed' or (requests.outcome = 'timed_out' and not requests.open) then 'failed'
  when ${openQuestion} is not null then 'input_required'
  when deliveries.progress >= ${sql.raw(String(PROGRESS.delivered))} or not requests.open then 'working'
  else 'submitted' end`;

/** Its thread is searched only where no column has the time, so that a list does not read a long thread for each task. */
export const timeOfTask: SQL<Date> = sql`greatest(
  deliveries.updated_at, requests.answered_at, agent_messages.cancelled_at,
  case when requests.open or requests.outcome = 'failed' then (
    select max(m.created_at) from ${messages} m
    where m.thread_id = agent_messages.thread_id and requests.message_id in (m.parent_id, m.reply_to)
      and requests.from_agent_id in (m.from_agent_id, m.to_agent_id)
  ) end
)`.mapWith(requests.created_at);

export const toRecipient: SQL | undefined = and(
  eq(deliveries.message_id, messages.id),
  eq(deliveries.agent_id, messages.to_agent_id),
);

/** The requests to one agent of which the actor is a party. Not even a person, who reads all mail, has the others. */
export function ownTasks({ actor }: Scope, agentId: string): SQL | undefined {
  return actor.id === agentId
    ? and(eq(deliveries.agent_id, agentId), sql`deliveries.state <> 'held' and not deliveries.withheld`)
    : and(eq(messages.from_agent_id, actor.id), eq(messages.to_agent_id, agentId), isNull(requests.fallback_of));
}

/** The most recently changed first. */
export function selectTasks({ db }: Scope, where: SQL | undefined, limit: number): Promise<PeerTask[]> {
  return db
    .select({
      id: messages.id,
      thread_id: messages.thread_id,
      asker_id: requests.from_agent_id,
      agent_id: requests.to_agent_id,
      state: stateOfTask,
      updated_at: timeOfTask,
      held: sql<boolean>`deliveries.state = 'held' or ${answerIsHeld}`,
      response_id: requests.response_id,
      question_id: sql<string | null>`${openQuestion}`,
    })
    .from(messages)
    .innerJoin(requests, eq(requests.message_id, messages.id))
    .innerJoin(deliveries, toRecipient)
    .where(where)
    .orderBy(desc(timeOfTask), desc(messages.id))
    .limit(limit);
}

export function findTask(scope: Scope, agentId: string, taskId: string): Promise<PeerTask> {
  return findById("task", taskId, (id) => selectTasks(scope, and(eq(messages.id, id), ownTasks(scope, agentId)), 1));
}

/** A thread is named by any message in it, so a name still holds after two threads have been joined. */
export function inThreadOf(messageId: string): SQL {
  return sql`${messages.thread_id} = (select m.thread_id from ${messages} m where m.id = ${messageId})`;
}
