import type { OfficeClient } from "@/lib/client";
import {
  type AgentReview,
  type Attachment,
  type ChangedFile,
  formatCost,
  type Job,
  type JobCheck,
  type PersonReason,
  type WaitReason,
} from "@/lib/contract";
import { fileName, formatBytes, formatDuration, plural } from "@/lib/dashboard/format";
import { connect } from "../client/connect";
import { type Detail, printDetails, printText, printTitle } from "../output/details";
import { type Column, printTable } from "../output/table";
import { hint, printJson } from "../terminal";
import { type JobFlags, jobRef } from "./find-jobs";
import { CHECK_FAILURES, ownerOf, standingOf } from "./job-table";

const OVERLAPS_SHOWN = 10;

const WAITS: Record<WaitReason, string> = {
  open: "",
  failed: " (failed)",
  cancelled: " (cancelled)",
  unmerged: " (done, but not in the base)",
};

const CAUTIONS: Record<PersonReason["reason"], string> = {
  protected_path: "It changes a protected path",
  secret: "It adds what looks like a secret",
  left_out: "It leaves out changes inside a submodule",
  trigger: "It came from a trigger, so outside text may have steered it",
};

const VERDICTS: Record<AgentReview["verdict"], string> = {
  pending: "is reviewing it",
  approve: "found nothing to change",
  changes: "asks for changes",
  no_answer: "gave no review",
};

const FILE_COLUMNS: Column<ChangedFile>[] = [
  { header: "Change", text: ({ status }) => status },
  {
    header: "Lines",
    text: ({ additions, deletions }) => (additions === null ? "binary" : `+${additions} -${deletions}`),
  },
  { header: "File", text: ({ path }) => fileName(path), narrow: "shorten" },
  { header: "From", text: ({ old_path = "" }) => fileName(old_path), narrow: "shorten" },
];

export async function showJob(name: string, flags: JobFlags): Promise<void> {
  const { office } = await connect(flags);
  const job = await office.getJob(jobRef(name));
  if (flags.json) return printJson(job);
  await printJob(office, job);
  if (job.changes) hint(`Read its changes with "crewfloor job diff ${job.number}".`);
}

/** Why only a person may land a job. */
export function cautionsOf({ needs_person }: Job): string[] {
  return needs_person.map(
    ({ reason, paths }) => `${CAUTIONS[reason]}${paths.length > 0 ? `: ${paths.map(fileName).join(", ")}` : "."}`,
  );
}

export function attachmentDetails(name: string, files: Attachment[]): Detail[] {
  return files.map((file) => [name, `${fileName(file.name)} (${formatBytes(file.size)}, file ${file.id})`]);
}

export async function printJob(office: OfficeClient, job: Job): Promise<void> {
  const { changes, check, landing, agent_review } = job;
  const { isTTY } = process.stdout;
  const [standing, style] = standingOf(job);
  const overlaps = await Promise.all(job.overlaps.slice(0, OVERLAPS_SHOWN).map((id) => office.getJob(id)));
  const moreOverlaps = job.overlaps.length > OVERLAPS_SHOWN ? ` and ${job.overlaps.length - OVERLAPS_SHOWN} more` : "";

  if (isTTY) printTitle(`#${job.number} ${job.title}`);
  printDetails([
    ["Number", !isTTY && String(job.number)],
    ["Title", !isTTY && job.title],
    ["Status", isTTY ? standing : job.status, style],
    ["Standing", !isTTY && standing],
    ["Owner", ownerOf(job)],
    ["Priority", job.priority !== "normal" && job.priority],
    ["After", job.waits_for.map(({ number, reason }) => `#${number}${WAITS[reason]}`).join(", ")],
    ["Cost", job.cost_usd > 0 && formatCost(job.cost_usd, job.cost_estimated)],
    ["Budget", job.cost_budget_usd !== null && formatCost(job.cost_budget_usd)],
    ["Branch", changes?.branch],
    ["Commit", changes?.commit],
    ["Check", check && describeCheck(check), check?.failure ? "red" : undefined],
    ["Agent review", agent_review && `${agent_review.agent_handle} ${VERDICTS[agent_review.verdict]}`],
    ["Landed as", landing?.landed_commit],
    ["Held up", job.waiting_for, "yellow"],
    ["Cannot land", changes?.commit && job.cannot_land, "yellow"],
    ...cautionsOf(job).map((caution): Detail => ["Caution", caution, "yellow"]),
    ["Overlaps", overlaps.map(({ number }) => `#${number}`).join(", ") + moreOverlaps],
    ...attachmentDetails("Attached", job.attachments),
    ...attachmentDetails("Returned", job.result_attachments),
    ["Version", String(job.version)],
  ]);
  printText("Description", job.description);
  printText("Note", job.note);
  const isReworked = job.status === "ready" || (job.status === "processing" && !check && !agent_review);
  printText(isReworked ? "Earlier result" : "Result", job.result);
  if (agent_review?.verdict === "changes") {
    printText("Changes asked for", (await office.getResponse(agent_review.request_id)).response?.content);
  }
  printText("Check output", check?.output);
  printText("Landing", landing?.detail);
  const files = changes?.files ?? [];
  printTable(FILE_COLUMNS, files, { name: "file", title: plural(changes?.file_count ?? files.length, "changed file") });
}

function describeCheck({ state, failure, duration_ms }: JobCheck): string {
  const outcome = failure && failure !== "check" ? CHECK_FAILURES[failure] : state;
  return duration_ms === null ? outcome : `${outcome} (${formatDuration(duration_ms, 2)})`;
}
