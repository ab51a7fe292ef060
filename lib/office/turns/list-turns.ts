import { turns } from "@/db/schema";
import type { Page, Turn, TurnQuery } from "@/lib/contract";
import { containing } from "@/lib/office/core/containing";
import type { Ctx } from "@/lib/office/core/context";
import { filterId } from "@/lib/office/core/members/find-member";
import { matching, tablePage } from "@/lib/office/core/paging";
import { reading } from "@/lib/office/core/scope";
import { filterJobId } from "@/lib/office/work/jobs/job-state";
import { findTurn, readableTurns, turnView } from "./turn-state";

export async function listTurns(ctx: Ctx, query: TurnQuery): Promise<Page<Turn>> {
  const scope = reading(ctx);
  const filters = [
    matching(turns.agent_id, await filterId(scope, query.agent)),
    matching(turns.status, query.status),
    matching(turns.request_id, query.request_id),
    matching(turns.root_id, query.root_id),
    matching(turns.job_id, await filterJobId(scope, query.job_id)),
    query.q ? containing(query.q, turns.prompt, turns.output, turns.error) : undefined,
  ];
  return tablePage(scope, turns, [readableTurns(scope), ...filters], query, (row) => turnView(scope, row));
}

export async function getTurn(ctx: Ctx, turnId: string): Promise<Turn> {
  const scope = reading(ctx);
  return turnView(scope, await findTurn(scope, turnId));
}
