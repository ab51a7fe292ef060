import { and, eq, getTableColumns, sql } from "drizzle-orm";
import {
  agents,
  approvals,
  deliveries,
  inboxCounts,
  messages,
  type PresenceRow,
  presence,
  requests,
  turns,
  waits,
} from "@/db/schema";
import { anyOf, timeParam } from "@/db/statements";
import type { AgentKind } from "@/lib/contract";
import type { Scope } from "../scope";

export interface Awaited {
  to_agent_id: string;
  to_kind: AgentKind;
  created_at: Date;
  /** A `wait_s` call is open on it. */
  blocking: boolean;
}

/** What the database knows of a member's present work, from which its status is derived. */
export interface Workload extends PresenceRow {
  /** Null also where it was not asked for. */
  system_prompt: string | null;
  unread: number;
  queued: number;
  working_since: Date | null;
  asking_permission_since: Date | null;
  /** The start of the message that its live turn is about. */
  turn_topic: string | null;
  turn_job_id: string | null;
  retry_at: Date | null;
  awaited: Awaited[];
}

export async function readWorkloads(
  { db, now }: Scope,
  agentIds: string[],
  promptsOf: string[] = [],
): Promise<Map<string, Workload>> {
  const mail = sql`${deliveries} where ${deliveries.agent_id} = ${agents.id}`;
  const rows = await db
    .select({
      ...getTableColumns(presence),
      system_prompt: sql<string | null>`case when ${anyOf(agents.id, promptsOf)} then ${agents.system_prompt} end`,
      unread: sql<number>`coalesce(${inboxCounts.unread}, 0)`,
      queued: sql<number>`coalesce(${inboxCounts.queued}, 0)`,
      working_since:
        sql`coalesce(${turns.created_at}, (select min(updated_at) from ${mail} and state = 'leased'))`.mapWith(
          turns.created_at,
        ),
      asking_permission_since: sql`(
        select min(${approvals.created_at}) from ${approvals}
        where ${approvals.office_id} = ${agents.office_id} and ${approvals.agent_id} = ${agents.id} and ${approvals.status} = 'pending'
          and ${approvals.host} is null
      )`.mapWith(approvals.created_at),
      turn_job_id: turns.job_id,
      retry_at:
        sql`(select min(available_at) from ${mail} and state = 'queued' and reason is not null and available_at > ${timeParam(now)})`.mapWith(
          turns.created_at,
        ),
      turn_topic: sql<string | null>`left(coalesce(${messages.subject}, ${messages.content}), 120)`,
    })
    .from(agents)
    .innerJoin(presence, eq(presence.agent_id, agents.id))
    .leftJoin(inboxCounts, eq(inboxCounts.agent_id, agents.id))
    .leftJoin(turns, and(eq(turns.agent_id, agents.id), sql`${turns.status} = 'live'`))
    .leftJoin(messages, eq(messages.id, turns.task_id))
    .where(anyOf(agents.id, agentIds));

  const awaited = await db
    .select({
      from_agent_id: requests.from_agent_id,
      to_agent_id: requests.to_agent_id,
      to_kind: agents.kind,
      created_at: requests.created_at,
      blocking: sql<boolean>`exists (
        select from ${waits} where ${waits.agent_id} = ${requests.from_agent_id}
          and ${waits.request_id} = ${requests.message_id} and ${waits.expires_at} > ${timeParam(now)}
      )`,
    })
    .from(requests)
    .innerJoin(agents, eq(agents.id, requests.to_agent_id))
    .where(and(anyOf(requests.from_agent_id, agentIds), sql`${requests.open} and ${requests.outcome} = 'pending'`))
    .orderBy(requests.created_at);

  return new Map(
    rows.map((row) => [
      row.agent_id,
      { ...row, awaited: awaited.filter((request) => request.from_agent_id === row.agent_id) },
    ]),
  );
}
