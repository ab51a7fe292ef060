import { eq } from "drizzle-orm";
import { handoffs } from "@/db/schema";
import { anyOf } from "@/db/statements";
import type { Handoff, HandoffQuery, Page } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { filterId } from "@/lib/office/core/members/find-member";
import { matching, tablePage } from "@/lib/office/core/paging";
import { reading } from "@/lib/office/core/scope";
import { filterJobId } from "../jobs/job-state";
import { findHandoff, handoffView, involving, readableHandoffs } from "./handoff-state";

export async function listHandoffs(ctx: Ctx, query: HandoffQuery): Promise<Page<Handoff>> {
  const scope = reading(ctx);
  const party = await filterId(scope, query.agent);
  const filters = [
    matching(handoffs.status, query.status),
    matching(handoffs.job_id, await filterJobId(scope, query.job_id)),
    query.job_ids && anyOf(handoffs.job_id, query.job_ids),
    party ? involving(party) : undefined,
  ];
  const wanted = [eq(handoffs.office_id, ctx.office.id), readableHandoffs(scope), ...filters];
  return tablePage(scope, handoffs, wanted, query, (row) => handoffView(scope, row));
}

export async function getHandoff(ctx: Ctx, handoffId: string): Promise<Handoff> {
  const scope = reading(ctx);
  return handoffView(scope, await findHandoff(scope, handoffId));
}
