import { type DigestJob, formatCost } from "@/lib/contract";
import { itemColumns } from "../attention/item-table";
import { connect } from "../client/connect";
import type { ServerFlags } from "../find-server";
import { COST_COLUMN, NUMBER_COLUMN, TITLE_COLUMN } from "../jobs/job-table";
import { type Column, printFields, printTable } from "../output/table";
import { paint, print, printJson, remark } from "../terminal";

const COLUMNS: Column<DigestJob>[] = [
  NUMBER_COLUMN,
  TITLE_COLUMN,
  { header: "Owner", text: ({ agent_handle }) => agent_handle ?? "", narrow: "shorten" },
  COST_COLUMN,
  {
    header: "Commit",
    text: ({ landed_commit }) => landed_commit?.slice(0, 10) ?? "",
    plain: ({ landed_commit }) => landed_commit ?? "",
    style: () => "dim",
  },
];

const LISTS = [
  ["landed", "Landed", "job list --status done"],
  ["in_review", "In review", "job list --status in_review"],
  ["failed", "Failed", "job list --all"],
  ["blocked", "Waiting for other jobs", "job list --status ready"],
] as const;

export async function digest(flags: ServerFlags & { since?: string; json?: boolean }): Promise<void> {
  const { office, slug } = await connect(flags);
  const found = await office.getDigest({ since: flags.since });
  if (flags.json) return printJson(found);

  const { since, cost_usd, cost_estimated, totals, needs_you } = found;
  const { isTTY } = process.stdout;
  const when = new Date(since).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });
  if (isTTY) print(`${paint("bold", slug)} since ${when} · ${formatCost(cost_usd, cost_estimated)} spent`);
  else printFields("cost", cost_usd.toFixed(4), since);

  const sayIfCut = (name: keyof typeof totals, command: string): void => {
    const more = totals[name] - found[name].length;
    if (more > 0) remark(`… and ${more} more in "crewfloor ${command}"`);
  };
  for (const [name, title, command] of LISTS) {
    printTable(COLUMNS, found[name], { name, title: `${title}: ${totals[name]}` });
    sayIfCut(name, command);
  }
  const jobs = LISTS.flatMap(([name]) => found[name]);
  printTable(itemColumns(jobs), needs_you, { name: "need", title: `Needs you: ${totals.needs_you}` });
  sayIfCut("needs_you", "needs");
  if (isTTY && jobs.length + needs_you.length === 0) print("\nNothing landed or failed, and nothing waits.");
}
