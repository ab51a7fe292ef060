import { randomUUID } from "node:crypto";
import { and, desc, eq, isNotNull, or, sql } from "drizzle-orm";
import type { JobAttemptRow, JobRow } from "@/db/schema";
import { jobAttempts, messages, requests, turns } from "@/db/schema";
import { only } from "@/db/statements";
import type { Changes, LineComment } from "@/lib/contract";
import { attachFiles } from "@/lib/office/core/files/file-links";
import type { Scope, Tx } from "@/lib/office/core/scope";
import { requestRow } from "@/lib/office/mail/requests/request-state";

/** What has come of the work so far. A field that is left out stays as the attempt has it. */
export type WorkReport = Pick<JobAttemptRow, "outcome"> &
  Partial<Pick<JobAttemptRow, "result" | "changes" | "attachments" | "response_id">>;

export async function currentAttempt({ db }: Scope, { attempt_id }: JobRow): Promise<JobAttemptRow | undefined> {
  return attempt_id ? only(await db.select().from(jobAttempts).where(eq(jobAttempts.id, attempt_id))) : undefined;
}

/** Writes a report into the job's current attempt, which it begins if there is none. */
export async function recordAttempt(
  tx: Tx,
  job: Pick<JobRow, "id" | "attempt_id" | "agent_id" | "request_id">,
  report: WorkReport,
): Promise<JobAttemptRow> {
  const { db, now } = tx;
  await attachFiles(tx, "job", [{ id: job.id, changes: report.changes, attachments: report.attachments }]);
  if (job.attempt_id)
    return only(await db.update(jobAttempts).set(report).where(eq(jobAttempts.id, job.attempt_id)).returning());
  const number = sql`(select coalesce(max(number), 0) + 1 from ${jobAttempts} where job_id = ${job.id})`;
  const { id: job_id, agent_id, request_id } = job;
  const values = { ...report, id: randomUUID(), job_id, number, agent_id, request_id, created_at: now };
  return only(await db.insert(jobAttempts).values(values).returning());
}

export async function noteOnAttempt({ db }: Tx, attemptId: string, note: string): Promise<void> {
  await db.update(jobAttempts).set({ note }).where(eq(jobAttempts.id, attemptId));
}

/** Keeps the changes of a turn whose job was taken from it, and which therefore sends no answer. */
export async function keepStoppedWork(tx: Tx, requestId: string, changes: Changes): Promise<void> {
  const { job_id: id, to_agent_id: agent_id } = await requestRow(tx, requestId);
  if (!id) return;
  const [begun] = await tx.db
    .select()
    .from(jobAttempts)
    .where(and(eq(jobAttempts.job_id, id), eq(jobAttempts.request_id, requestId)))
    .orderBy(desc(jobAttempts.number))
    .limit(1);
  const stint = { id, agent_id, request_id: requestId, attempt_id: begun?.id ?? null };
  await recordAttempt(tx, stint, { outcome: begun?.outcome ?? "stopped", changes });
}

/** The changes that whoever works on the job next builds on. An attempt that gave no answer has undone nothing. */
export async function latestChanges({ db }: Scope, job: JobRow): Promise<Changes | undefined> {
  const [latest] = await db
    .select({ changes: jobAttempts.changes })
    .from(jobAttempts)
    .where(and(eq(jobAttempts.job_id, job.id), or(eq(jobAttempts.outcome, "answered"), isNotNull(jobAttempts.changes))))
    .orderBy(desc(jobAttempts.number))
    .limit(1);
  return latest?.changes ?? undefined;
}

export async function hasChanges({ db }: Scope, job: JobRow): Promise<boolean> {
  return (await db.$count(jobAttempts, and(eq(jobAttempts.job_id, job.id), isNotNull(jobAttempts.changes)))) > 0;
}

export async function commentOnAttempt({ db }: Tx, attemptId: string, comments: LineComment[]): Promise<void> {
  await db.update(jobAttempts).set({ comments }).where(eq(jobAttempts.id, attemptId));
}

/** Those whose answers, in turns that served a job, brought changes to it. */
function contributorsTo({ db }: Scope, job: JobRow): Promise<{ id: string }[]> {
  return db
    .select({ id: turns.agent_id })
    .from(turns)
    .innerJoin(requests, eq(requests.message_id, turns.request_id))
    .innerJoin(messages, eq(messages.id, requests.response_id))
    .where(and(eq(turns.job_id, job.id), sql`${messages.context}->'changes'->>'commit' is not null`))
    .orderBy(turns.seq);
}

/** The handles of the agents that have an attempt at a job, first to last, and then of their delegates that changed it. */
export async function agentsOfJob(scope: Scope, job: JobRow): Promise<string[]> {
  const { db, directory } = scope;
  const rows = await db
    .select({ id: jobAttempts.agent_id })
    .from(jobAttempts)
    .where(eq(jobAttempts.job_id, job.id))
    .orderBy(jobAttempts.number);
  const handles = new Set<string>();
  for (const { id } of [...rows, ...(await contributorsTo(scope, job))]) {
    const member = id ? await directory.member(id) : undefined;
    if (member?.kind === "agent") handles.add(member.handle);
  }
  return [...handles];
}
