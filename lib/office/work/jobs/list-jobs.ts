import { and, eq, type SQL, sql } from "drizzle-orm";
import { jobs } from "@/db/schema";
import { handleKey, type Job, type JobPage, type JobQuery, type JobRef, poolIn } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { filterId } from "@/lib/office/core/members/find-member";
import { matching } from "@/lib/office/core/paging";
import { reading } from "@/lib/office/core/scope";
import { allMatches } from "@/lib/office/core/search/search";
import { findJob, jobNumberIn, readableJobs } from "./job-state";
import { jobPage, jobView } from "./job-view";
import { linkedTo } from "./linked-jobs";

/** Each order as one whole number that no two jobs of an office share, so that a cursor is that number. */
const PLACES: Record<JobQuery["order_by"], SQL> = {
  created: sql`${jobs.seq}`,
  updated: sql`(floor(extract(epoch from ${jobs.updated_at}) * 1000) * 10000000000 + ${jobs.number})`,
  priority: sql`((${jobs.level} + 1) * 10000000000 - ${jobs.number})`,
};

export async function listJobs(ctx: Ctx, query: JobQuery): Promise<JobPage> {
  const scope = reading(ctx);
  const where = and(
    eq(jobs.office_id, ctx.office.id),
    readableJobs(scope),
    matching(jobs.status, query.status),
    matching(jobs.agent_id, await filterId(scope, query.agent)),
    matching(jobs.plan_id, query.plan),
    matching(jobs.pool, query.pool && (poolIn(query.pool) ?? handleKey(query.pool))),
    query.linked_to === undefined ? undefined : linkedTo(await findJob(scope, query.linked_to)),
  );
  const otherwise = matching(jobs.number, jobNumberIn(query.q?.trim() ?? ""));
  const wanted = await allMatches(scope, "job", { q: query.q, where, otherwise });
  return {
    ...(await jobPage(scope, PLACES[query.order_by], wanted, query)),
    total: await scope.db.$count(jobs, wanted),
  };
}

export async function getJob(ctx: Ctx, jobRef: JobRef): Promise<Job> {
  const scope = reading(ctx);
  return jobView(scope, await findJob(scope, jobRef));
}
