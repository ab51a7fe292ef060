import { formatCost, type Job, type JobCheck, type JobLanding, type JobStatus } from "@/lib/contract";
import { ageColumn } from "../output/age";
import type { Column } from "../output/table";
import type { Style } from "../terminal";

export type Standing = [words: string, style?: Style];

export const CHECK_FAILURES: Record<NonNullable<JobCheck["failure"]>, string> = {
  check: "check failed",
  conflict: "conflicts with base",
  base: "base fails its check",
  error: "check could not run",
};

const LANDINGS: Record<JobLanding["state"], Standing> = {
  queued: ["queued to land", "magenta"],
  testing: ["landing", "magenta"],
  waiting: ["landing waits for you", "yellow"],
  failed: ["did not land", "red"],
  landed: ["landed", "green"],
};

const STANDINGS: Record<JobStatus, (job: Job) => Standing> = {
  ready({ waits_for, over_budget, agent_id, pool }) {
    const stuck = waits_for.find(({ reason }) => reason !== "open");
    if (stuck) return [`blocked by #${stuck.number}`, "yellow"];
    const numbers = waits_for.map(({ number }) => number).sort((a, b) => a - b);
    if (numbers.length > 2) return [`after ${numbers.length} jobs`, "dim"];
    if (numbers.length > 0) return [`after #${numbers.join(", #")}`, "dim"];
    if (over_budget) return ["over budget", "yellow"];
    return [agent_id || pool ? "ready" : "unassigned"];
  },
  processing({ check, agent_review, over_budget }) {
    if (check?.state === "running") return ["being checked", "cyan"];
    if (agent_review?.verdict === "pending") return ["in agent review", "cyan"];
    return over_budget ? ["over budget", "yellow"] : ["in progress", "cyan"];
  },
  in_review({ landing, proposed_status, check, agent_review }) {
    if (landing) return LANDINGS[landing.state];
    if (check?.state === "running") return ["being checked", "cyan"];
    if (proposed_status === "failed") return ["not finished", "red"];
    if (check?.failure) return [CHECK_FAILURES[check.failure], "red"];
    if (agent_review?.verdict === "changes") return ["changes asked for", "yellow"];
    return [proposed_status === "cancelled" ? "owner would cancel" : "in review", "yellow"];
  },
  done: ({ landing }) => [landing?.state === "landed" ? "landed" : "done", "green"],
  failed: () => ["failed", "red"],
  cancelled: () => ["cancelled", "dim"],
};

/** Its owner has handed it in while still at work, so there is nothing to review yet. */
export function awaitsAnswer({ status, waiting_for, changes }: Job): boolean {
  return status === "in_review" && waiting_for !== null && !changes;
}

/** Where a job stands, more exactly than its status says. */
export function standingOf(job: Job): Standing {
  return awaitsAnswer(job) ? ["being finished", "cyan"] : STANDINGS[job.status](job);
}

export function ownerOf({ agent_handle, pool }: Job): string {
  return agent_handle ?? (pool ? `any:${pool}` : "");
}

export const NUMBER_COLUMN: Column<Pick<Job, "number">> = {
  header: "Job",
  text: ({ number }) => `#${number}`,
  plain: ({ number }) => String(number),
  style: () => "cyan",
};

export const TITLE_COLUMN: Column<Pick<Job, "title">> = {
  header: "Title",
  text: ({ title }) => title,
  narrow: "shorten",
};

export const COST_COLUMN: Column<Pick<Job, "cost_usd" | "cost_estimated">> = {
  header: "Cost",
  text: ({ cost_usd, cost_estimated }) => (cost_usd > 0 ? formatCost(cost_usd, cost_estimated) : ""),
  plain: ({ cost_usd }) => cost_usd.toFixed(4),
  narrow: "drop",
};

export const JOB_COLUMNS: Column<Job>[] = [
  NUMBER_COLUMN,
  TITLE_COLUMN,
  {
    header: "Status",
    text: (job) => standingOf(job)[0],
    plain: ({ status }) => status,
    style: (job) => standingOf(job)[1],
  },
  { header: "Owner", text: ownerOf, narrow: "shorten" },
  {
    header: "Priority",
    text: ({ priority }) => (priority === "normal" ? "" : priority),
    plain: ({ priority }) => priority,
    style: ({ priority }) => (priority === "low" ? "dim" : "yellow"),
    narrow: "drop",
  },
  COST_COLUMN,
  { ...ageColumn("Updated", ({ updated_at }) => updated_at), narrow: "drop" },
];
