import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type CreateJobs, CrewfloorError, isCrewfloorError, LIMITS } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { connect } from "../client/connect";
import { readUpTo, whyUnreadable } from "../client/read-bytes";
import { printTable } from "../output/table";
import { printJson, remark } from "../terminal";
import { findJobs, type JobFlags } from "./find-jobs";
import { JOB_COLUMNS, ownerOf } from "./job-table";
import { PlanDocument } from "./plan-document";

interface ImportFlags extends JobFlags {
  to?: string;
  key?: string;
}

export async function importPlan(file: string, flags: ImportFlags): Promise<void> {
  const document = new PlanDocument(file === "-" ? "standard input" : file, await readPlanFile(file));
  const written = document.plan();
  const plan = { jobs: written.jobs.map((job) => ({ ...job, agent_id: job.agent_id ?? flags.to })) };
  const { office } = await connect(flags);

  // The key comes from the plan, so running the command again after a lost answer finds the jobs that it made.
  // It leaves out --to: one who forgot that, and runs the command again with it, does not want every job twice.
  const idempotencyKey = createHash("sha256")
    .update(JSON.stringify([written, flags.key]))
    .digest("hex");
  const newest = (await office.listJobs({ limit: 1 })).data[0]?.number ?? 0;
  const { data: made } = await office.createJobs(plan, { idempotencyKey }).catch((error: unknown) => {
    throw explained(error, document, plan);
  });
  const isRepeat = made.some(({ number }) => number <= newest);
  const jobs = isRepeat ? await findJobs(office, [undefined], { plan: made[0]?.plan_id ?? undefined }) : made;

  if (flags.json) printJson(jobs);
  else printTable(JOB_COLUMNS, jobs);
  if (isRepeat) {
    return remark(
      "This plan was imported already, so nothing was added. To create it again, add --key with a new word.",
    );
  }
  const unowned = jobs.filter((job) => !ownerOf(job)).length;
  remark(`Created ${plural(jobs.length, "job")}.`);
  if (unowned > 0)
    remark(`Nobody has ${unowned} of them yet. Give each to someone with "crewfloor job assign N AGENT".`);
}

async function readPlanFile(file: string): Promise<Buffer> {
  if (file === "-" && process.stdin.isTTY) remark("Type the plan, then press Ctrl-D.");
  const bytes = await readUpTo(file === "-" ? process.stdin : createReadStream(file), LIMITS.bodyBytes).catch(
    (error: NodeJS.ErrnoException) => {
      throw new CrewfloorError("invalid_request", `Cannot read ${file}: ${whyUnreadable(error)}.`);
    },
  );
  if (bytes) return bytes;
  throw new CrewfloorError("too_large", `The plan is over ${LIMITS.bodyBytes / 2 ** 20} MiB. Split it into several.`);
}

/** Puts the line before a refusal that is about one job. */
function explained(error: unknown, document: PlanDocument, { jobs }: CreateJobs): unknown {
  if (!isCrewfloorError(error)) return error;
  if (error.code === "unavailable") {
    return new CrewfloorError(error.code, `${error.message} Run the same command again: it creates no job twice.`);
  }
  if (error.code === "idempotency_mismatch") {
    const remedy = 'Use "crewfloor job assign N AGENT", or add --key with a new word to create its jobs again';
    return new CrewfloorError(
      error.code,
      `This plan was imported already, with another --to, so nothing was added. ${remedy}.`,
    );
  }
  const { index, path } = (error.details ?? {}) as { index?: number; path?: string[] };
  const place = index ?? (path ? jobs.findIndex(({ key }) => key === path[0]) : -1);
  if (place < 0) return error;
  return new CrewfloorError(error.code, document.refuse([{ path: ["jobs", place], message: error.message }]).message);
}
