import { type JobStatus, OPEN_JOB_STATUSES } from "@/lib/contract";
import { connect } from "../client/connect";
import { printTable } from "../output/table";
import { printJson, remark } from "../terminal";
import { findJobs, type JobFlags } from "./find-jobs";
import { JOB_COLUMNS } from "./job-table";

interface ListFlags extends JobFlags {
  all?: boolean;
  status?: string;
  agent?: string;
  search?: string;
}

export async function listJobs(flags: ListFlags): Promise<void> {
  const { office, slug } = await connect(flags);
  const status = flags.status?.replace(/[- ]/, "_") as JobStatus | undefined;
  const onlyOpen = !flags.all && !status;
  const jobs = await findJobs(office, onlyOpen ? OPEN_JOB_STATUSES : [status], { agent: flags.agent, q: flags.search });
  if (flags.json) return printJson(jobs);
  printTable(JOB_COLUMNS, jobs);
  if (jobs.length > 0) return;
  const such = status || flags.agent || flags.search ? "such " : "";
  remark(onlyOpen ? `${slug} has no ${such}open jobs. --all lists closed ones too.` : `${slug} has no ${such}jobs.`);
}
