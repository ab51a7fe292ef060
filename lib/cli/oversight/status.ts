import {
  type Agent,
  type AgentStatus,
  type DeskJob,
  formatCost,
  type Job,
  LIMITS,
  type Office,
  type PauseReason,
} from "@/lib/contract";
import { formatUntil } from "@/lib/dashboard/format";
import { listItems } from "../attention/find-items";
import { itemColumns, withActions } from "../attention/item-table";
import { allOf } from "../client/all-of";
import { connect } from "../client/connect";
import type { ServerFlags } from "../find-server";
import { findJobs } from "../jobs/find-jobs";
import { JOB_COLUMNS } from "../jobs/job-table";
import { ageColumn } from "../output/age";
import { type Column, printFields, printTable, type Section } from "../output/table";
import { paint, print, printJson, type Style } from "../terminal";

/** Of jobs and of items, on a terminal, so that the whole fits on a screen. */
const SHOWN = 8;

const STATUS_STYLES: Record<AgentStatus, Style | undefined> = {
  idle: undefined,
  working: "green",
  waiting: "cyan",
  blocked: "yellow",
  error: "red",
  paused: "yellow",
  offline: "dim",
};

const PAUSES: Record<PauseReason, string> = {
  person: "",
  office: "the office is paused",
  budget: "a budget is spent",
  usage_limit: "at a usage limit",
};

const STAGES: Record<DeskJob["stage"], string> = {
  working: "",
  over_budget: " (over budget)",
  checking: " (being checked)",
  reviewing: " (in agent review)",
  landing: " (landing)",
};

const AGENT_COLUMNS: Column<Agent>[] = [
  { header: "Agent", text: ({ handle }) => handle, style: () => "bold" },
  { header: "Status", text: ({ status }) => status, style: ({ status }) => STATUS_STYLES[status] },
  ageColumn("For", ({ status_since }) => status_since),
  { header: "Doing", text: doing, narrow: "shorten" },
  {
    header: "Mail",
    text: ({ queued_count }) => String(queued_count || ""),
    plain: ({ queued_count }) => String(queued_count),
  },
  {
    header: "Today",
    text: (agent) => (agent.cost_today_usd > 0 ? formatCost(agent.cost_today_usd, agent.cost_today_estimated) : ""),
    plain: ({ cost_today_usd }) => cost_today_usd.toFixed(4),
  },
];

export async function status(flags: ServerFlags & { json?: boolean }): Promise<void> {
  const { office: client } = await connect(flags);
  const [office, agents, jobs, items] = await Promise.all([
    client.getOffice(),
    allOf(client.listAgents({ kind: "agent", order: "asc", limit: LIMITS.page })),
    findJobs(client),
    listItems(client),
  ]);
  if (flags.json) return printJson({ office, agents, jobs, needs_you: items.map(withActions) });

  printOffice(office);
  printTable(AGENT_COLUMNS, agents, { name: "agent", title: "Agents" });
  printFirst(JOB_COLUMNS, jobs.toSorted(byProgress), { name: "job", title: `Jobs: ${countJobs(jobs)}` }, "job list");
  printFirst(itemColumns(jobs), items, { name: "need", title: `Needs you: ${items.length}` }, "needs");
  if (!process.stdout.isTTY) return;
  const absent = [
    agents.length === 0 && 'There are no agents yet: see "crewfloor init".',
    jobs.length === 0 && "No job is open.",
    items.length === 0 && "Nothing needs you.",
  ].filter(Boolean);
  if (absent.length > 0) print(`\n${absent.join(" ")}`);
}

function printOffice({
  slug,
  status,
  cost_today_usd,
  cost_today_estimated,
  cost_limit_today_usd,
  over_budget,
}: Office): void {
  if (!process.stdout.isTTY) printFields("office", slug, status, cost_today_usd.toFixed(4), cost_limit_today_usd ?? "");
  else {
    const limit = cost_limit_today_usd === null ? "" : ` of ${formatCost(cost_limit_today_usd)}`;
    const spent = `${formatCost(cost_today_usd, cost_today_estimated)}${limit} spent today`;
    const parts = [
      paint("bold", slug),
      status !== "active" && paint("yellow", status),
      over_budget ? paint("red", spent) : spent,
    ];
    print(parts.filter(Boolean).join(" · "));
  }
}

function printFirst<Row>(columns: Column<Row>[], rows: Row[], section: Section, command: string): void {
  const shown = process.stdout.isTTY ? rows.slice(0, SHOWN) : rows;
  printTable(columns, shown, section);
  if (rows.length > shown.length)
    print(paint("dim", `… and ${rows.length - shown.length} more in "crewfloor ${command}"`));
}

/** Work under way, then what is next. Those in review come last, since "Needs you" has them too. */
function byProgress(a: Job, b: Job): number {
  const rank = ({ status, blocked_by }: Job): number => {
    if (status === "ready") return blocked_by.length > 0 ? 2 : 1;
    return status === "processing" ? 0 : 3;
  };
  return rank(a) - rank(b) || b.priority_level - a.priority_level;
}

function countJobs(jobs: Job[]): string {
  const words = Object.entries({ processing: "in progress", ready: "waiting", in_review: "in review" });
  const counts = words.map(([status, word]) => ({ word, count: jobs.filter((job) => job.status === status).length }));
  return counts.flatMap(({ word, count }) => (count > 0 ? `${count} ${word}` : [])).join(", ");
}

export function whyPaused({ paused_reason, paused_until }: Agent): string {
  const why = paused_reason ? PAUSES[paused_reason] : "";
  return why && paused_until ? `${why} until ${formatUntil(new Date(paused_until))}` : why;
}

function doing(agent: Agent): string {
  const { job, current_task, waiting_on, waiting_for_place, status } = agent;
  const work = job && status !== "error" ? `#${job.number}${STAGES[job.stage]} ${job.title}` : current_task;
  const waits = waiting_on.length > 0 && `waits for ${waiting_on.join(", ")}`;
  return [whyPaused(agent), waits, waiting_for_place && "waits for a free place", work].filter(Boolean).join("; ");
}
