import { type SQL, sql } from "drizzle-orm";
import { agents } from "@/db/schema";
import { LEVEL } from "@/lib/contract";
import { resumeBudget } from "@/lib/office/core/members/budget";
import { selectMembers } from "@/lib/office/core/members/member";
import { budgetsOfAgent } from "@/lib/office/core/members/pause";
import { describeBudget, isSpent } from "@/lib/office/core/money/budgets";
import { budgetOfJob, jobsHeldByBudget } from "@/lib/office/core/money/job-budget";
import { resumeOfficeBudget } from "@/lib/office/core/offices/office-budget";
import { budgetOfOffice } from "@/lib/office/core/offices/office-state";
import { resumeJobBudget } from "@/lib/office/work/jobs/job-cost";
import { type AttentionSource, selectItems } from "../source";

interface Spent {
  id: string;
  title: string;
  since: Date;
  agent_id: string | null;
  level: number;
}

/** The rule of budgets is not written again in SQL, so the items go to the database as values. */
function selectSpent(items: Spent[]): SQL {
  return selectItems(
    { id: sql`b.id`, title: sql`b.title`, since: sql`b.since`, agentId: sql`b.agent_id`, level: sql`b.level` },
    sql`from json_to_recordset(${JSON.stringify(items)}::text::json) b (id uuid, title text, since timestamptz, agent_id uuid, level int)`,
  );
}

export const officeOverBudget: AttentionSource = {
  kind: "budget",
  rank: "stopped",
  query({ office, now }) {
    const budget = budgetOfOffice(office, now);
    const title = `The office has ${describeBudget(budget, " today")}`;
    const item = { id: office.id, title, since: office.usage_at ?? now, agent_id: null, level: LEVEL.urgent };
    return selectSpent(isSpent(budget) ? [item] : []);
  },
  actions: { resume: resumeOfficeBudget },
};

export const agentsOverBudget: AttentionSource = {
  kind: "budget",
  rank: "stopped",
  async query({ db, office, now }) {
    const budgeted = sql`${agents.office_id} = ${office.id} and ${agents.removed_at} is null
      and (${agents.daily_token_budget} is not null or ${agents.daily_cost_budget_usd} is not null)`;
    const items = (await selectMembers(db, budgeted)).flatMap((agent): Spent[] => {
      const budget = Object.values(budgetsOfAgent(agent, now)).find(isSpent);
      if (!budget) return [];
      const title = `@${agent.handle} has ${describeBudget(budget, " today")}`;
      return [{ id: agent.id, title, since: agent.usage_at ?? now, agent_id: agent.id, level: LEVEL.normal }];
    });
    return selectSpent(items);
  },
  actions: { resume: async (tx, id) => resumeBudget(tx, await tx.directory.member(id)) },
};

export const jobsOverBudget: AttentionSource = {
  kind: "budget",
  rank: "waiting",
  async query(scope) {
    const items = (await jobsHeldByBudget(scope)).map((job): Spent => {
      const title = `"${job.title}" has ${describeBudget(budgetOfJob(job), "")}`;
      return { id: job.id, title, since: job.usage_at ?? scope.now, agent_id: job.agent_id, level: job.level };
    });
    return selectSpent(items);
  },
  actions: { resume: resumeJobBudget },
};
