import { and, eq, lte, not, or, type SQL, sql } from "drizzle-orm";
import { firstRows } from "@/db/bounded-reads";
import { type DeliveryRow, deliveries, requests } from "@/db/schema";
import { anyOf, idList, idsOf, oneOf, timeParam } from "@/db/statements";
import { jobsHeldByBudget } from "@/lib/office/core/money/job-budget";
import { PAGE_BYTES } from "@/lib/office/core/paging";
import type { Scope } from "@/lib/office/core/scope";
import { selectDeliveries, unsettledFor } from "@/lib/office/mail/deliveries/transitions";
import { nextInInbox, queuedFor } from "@/lib/office/mail/inbox/mail-wait";
import { deliveredBytes } from "@/lib/office/mail/messages/select-messages";
import { trailOf } from "./job-of-task";
import { missedItsWork, steersOpenWork, taskStartedBy } from "./steering/steering-mail";

const MAX_RIDERS = 20;

/** Whether some of a task's own mail cannot be had yet, as while it waits to be tried again. */
function hasMailToCome(taskId: SQL, now: Date, which: SQL = sql`true`): SQL {
  return sql`exists (
    select from ${deliveries} o where o.agent_id = deliveries.agent_id and o.task_id = ${taskId} and ${which}
      and o.state in ('queued', 'leased', 'held') and (o.state <> 'queued' or o.available_at > ${timeParam(now)})
  )`;
}

/** A task is still gathering outcomes while a delegation is pending, or some of its own mail cannot be had yet. */
function stillGathering(now: Date): SQL {
  return sql`(
    exists (select from ${requests} r where r.task_id = deliveries.task_id and r.from_agent_id = deliveries.agent_id and r.outcome = 'pending')
    or ${hasMailToCome(sql`deliveries.task_id`, now)}
  )`;
}

/** The actor's mail that could start a turn now. */
export function startable({ actor, now }: Scope): SQL | undefined {
  // What the running turn holds does not count, or an urgent follow-up would not interrupt it.
  const outsideTurns = sql`o.turn_id is null`;
  const joined = and(eq(deliveries.cue, "outcome"), not(stillGathering(now)));
  return and(
    queuedFor(actor.id),
    lte(deliveries.available_at, now),
    sql`case when ${steersOpenWork} then not ${hasMailToCome(sql`deliveries.steers_id`, now, outsideTurns)}
      else ${or(oneOf(deliveries.cue, "start", "correction"), joined, missedItsWork)} end`,
  );
}

/** The mail that would start the actor's next turn, with the task of that turn. */
export async function firstStarter(scope: Scope, where?: SQL): Promise<DeliveryRow | undefined> {
  const first = await firstWithinBudget(scope, where);
  return first && { ...first, task_id: await taskStartedBy(scope, first) };
}

/** The mail of a job that is over its budget is passed over. */
async function firstWithinBudget(scope: Scope, where?: SQL): Promise<DeliveryRow | undefined> {
  const [first] = await nextInInbox(scope.db, and(startable(scope), where), 1);
  const isFree = first && (await withinJobBudgets(scope));
  return isFree ? (await nextInInbox(scope.db, and(startable(scope), where, isFree), 1))[0] : first;
}

/** Leaves out the mail of jobs that are over their budgets. There is no condition while no job is. */
export async function withinJobBudgets(scope: Scope): Promise<SQL | undefined> {
  const held = idsOf(await jobsHeldByBudget(scope));
  if (held.length === 0) return undefined;
  const served = trailOf(scope.office.id, sql`coalesce(deliveries.steers_id, deliveries.task_id)`, sql`job_id`);
  return sql`(${served} = any(${idList(held)}::text::uuid[])) is not true`;
}

/**
 * The mail for a turn on this task, which ends at the size of a page. First comes all that starts it: its request or
 * correction, and its outcomes once they are all in. Then comes mail that cannot start a turn, and so rides along.
 * What does not fit comes with the next turn.
 */
export async function mailForTurn(
  scope: Scope,
  taskId: string,
): Promise<{ starters: DeliveryRow[]; riders: DeliveryRow[] }> {
  const { db, actor, now } = scope;
  const ofTask = or(eq(deliveries.task_id, taskId), and(eq(deliveries.steers_id, taskId), steersOpenWork));
  const starting = await selectDeliveries(scope, startable(scope), ofTask);
  const rides = and(eq(deliveries.cue, "ride"), not(steersOpenWork), not(missedItsWork));
  const waiting = and(queuedFor(actor.id), lte(deliveries.available_at, now), rides);
  const ids = idsOf([...starting, ...(await nextInInbox(db, waiting, MAX_RIDERS))]);
  if (ids.length === 1) return { starters: starting, riders: [] };

  const { rows } = await firstRows(db, deliveries, {
    where: anyOf(deliveries.id, ids),
    orderBy: [
      sql`${deliveries.cue} = 'ride' and ${deliveries.steers_id} is null`,
      sql`${deliveries.cue} = 'outcome'`,
      sql`array_position(${idList(ids)}::text::uuid[], ${deliveries.id})`,
    ],
    limit: ids.length,
    maxBytes: PAGE_BYTES,
    bytes: deliveredBytes,
  });
  const fitting = new Set(idsOf(rows));
  const starts = new Set(idsOf(starting));
  return { starters: starting.filter(({ id }) => fitting.has(id)), riders: rows.filter(({ id }) => !starts.has(id)) };
}

/** Whether the actor has delegated something for this task that it has yet to hear of, or a follow-up to read. */
export async function awaitsOutcomes({ db, actor }: Scope, taskId: string): Promise<boolean> {
  const pending = and(
    eq(requests.task_id, taskId),
    eq(requests.from_agent_id, actor.id),
    eq(requests.outcome, "pending"),
  );
  const unheard = and(
    unsettledFor(actor.id),
    or(and(eq(deliveries.task_id, taskId), eq(deliveries.cue, "outcome")), eq(deliveries.steers_id, taskId)),
  );
  return (await db.$count(requests, pending)) > 0 || (await db.$count(deliveries, unheard)) > 0;
}
