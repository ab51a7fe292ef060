import { type SQL, sql } from "drizzle-orm";
import { rowsOf } from "@/db/database";
import { type JobRow, jobs, requests, turns } from "@/db/schema";
import { idList } from "@/db/statements";
import type { Scope } from "@/lib/office/core/scope";

/**
 * Of the row `j` of a job in review: its owner put it there in the middle of a turn. The answer is still to come, and
 * with it the commit and the check. An agent that takes no turns may never answer, so its job is ready at once.
 */
export const HANDED_IN_EARLY: SQL = sql`(j.changes is null and coalesce(j.proposed_status, 'done') = 'done' and exists (
  select from ${requests} r where r.message_id = j.request_id and r.open
    and exists (select from ${turns} t where t.job_id = j.id and t.request_id = r.message_id) offset 0
))`;

/** The ids of those of these jobs that were handed in early. */
export async function handedInEarly({ db }: Scope, rows: JobRow[]): Promise<string[]> {
  const ids = rows.flatMap(({ id, status, request_id, changes }) =>
    status === "in_review" && request_id && !changes ? id : [],
  );
  if (ids.length === 0) return [];
  const named = sql`j.id = any(${idList(ids)}::text::uuid[])`;
  const found = await rowsOf<{ id: string }>(db, sql`select id from ${jobs} j where ${named} and ${HANDED_IN_EARLY}`);
  return found.map(({ id }) => id);
}
