import { and, eq, type SQL, sql } from "drizzle-orm";
import { agents, type JobRow, jobs } from "@/db/schema";
import { oneOf, only } from "@/db/statements";
import { type JobRef, OPEN_JOB_STATUSES } from "@/lib/contract";
import { isEnclosed, requireLocal, requireReach } from "@/lib/office/core/access/reachability";
import { findById } from "@/lib/office/core/find-by-id";
import { findMemberOrPartner } from "@/lib/office/core/members/find-member";
import { canAnswer, type Member } from "@/lib/office/core/members/member";
import { invalid, notFound } from "@/lib/office/core/refusals";
import type { Scope } from "@/lib/office/core/scope";

export function isOpenJob({ status }: Pick<JobRow, "status">): boolean {
  return OPEN_JOB_STATUSES.includes(status);
}

/** Whether it is its owner's move, and not a reviewer's. */
export function isBeingWorked({ status }: Pick<JobRow, "status">): boolean {
  return status === "ready" || status === "processing";
}

export function hasLanded({ landing }: Pick<JobRow, "landing">): boolean {
  return landing?.state === "landed";
}

/** Whether it is the queue's move: nobody is asked for it until other jobs are done, or someone is free. */
export function waitsItsTurn({ status, blocked, lane }: JobRow): boolean {
  return status === "ready" && (blocked || lane !== null);
}

export function selectJobs({ db, office }: Scope, ...conditions: (SQL | undefined)[]): Promise<JobRow[]> {
  return db
    .select()
    .from(jobs)
    .where(and(eq(jobs.office_id, office.id), ...conditions))
    .orderBy(jobs.seq);
}

export function openJobsOf({ id, office_id }: Member): SQL | undefined {
  return and(eq(jobs.office_id, office_id), eq(jobs.agent_id, id), oneOf(jobs.status, ...OPEN_JOB_STATUSES));
}

/** A job whose id came from the database, whoever may read it. */
export async function jobRow(scope: Scope, id: string): Promise<JobRow> {
  return only(await selectJobs(scope, eq(jobs.id, id)));
}

/** A strict sub-agent reads the jobs that its sandbox owns, and those that it made and no other agent has taken on. */
export function readableJobs({ actor }: Scope): SQL | undefined {
  if (!isEnclosed(actor)) return undefined;
  const inside = sql`(select a.id from ${agents} a where a.sandbox_id = ${actor.sandbox_id})`;
  const ownedByAgent = sql`exists (select from ${agents} a where a.id = job_queue.agent_id and a.kind = 'agent')`;
  return sql`(${jobs.agent_id} in ${inside} or (${jobs.created_by} in ${inside} and not ${ownedByAgent}))`;
}

/** The number in a reference such as `12` or `#12`. */
export function jobNumberIn(reference: JobRef): number | undefined {
  const digits = /^#?(\d{1,9})$/.exec(String(reference))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** A job that the caller named by its id or its number, and may read. */
export async function findJob(scope: Scope, reference: JobRef): Promise<JobRow> {
  const number = jobNumberIn(reference);
  if (number === undefined)
    return findById("job", String(reference), (id) => selectJobs(scope, eq(jobs.id, id), readableJobs(scope)));
  const [row] = await selectJobs(scope, eq(jobs.number, number), readableJobs(scope));
  if (!row) throw notFound("job", String(reference));
  return row;
}

/** Someone to whom `from` may give a job. */
export async function findAssignee(scope: Scope, from: Member, reference: string): Promise<Member> {
  const assignee = await findMemberOrPartner(scope, reference);
  requireLocal(scope, assignee);
  if (assignee.kind === "system" || !canAnswer(assignee)) {
    throw invalid(`@${assignee.handle} cannot work on a job. Name an agent, or a person who is at least a reviewer.`);
  }
  await requireReach(scope, from, assignee);
  return assignee;
}

/** Who closed a job and when, for one that has just come to its status. */
export function closure({ actor, now }: Scope, job: Pick<JobRow, "status">): Pick<JobRow, "closed_by" | "closed_at"> {
  return isOpenJob(job) ? { closed_by: null, closed_at: null } : { closed_by: actor.id, closed_at: now };
}

/** For a list's filter, which takes a job's id or its number. */
export async function filterJobId(scope: Scope, jobRef: JobRef | undefined): Promise<string | undefined> {
  return typeof jobRef === "number" ? (await findJob(scope, jobRef)).id : jobRef;
}
