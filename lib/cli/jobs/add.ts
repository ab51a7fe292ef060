import { CreateJob, parseInput } from "@/lib/contract";
import { plural } from "@/lib/dashboard/format";
import { attachFiles } from "../client/attach-files";
import { connect } from "../client/connect";
import { readOptionalInput, readText, refuseStrayValues } from "../client/read-text";
import { oneLine, print, printJson, remark } from "../terminal";
import { type JobFlags, jobRef } from "./find-jobs";
import { ownerOf, standingOf } from "./job-table";

interface AddFlags extends JobFlags {
  to?: string;
  after?: string[];
  description?: string;
  attach?: string[];
  priority?: string;
  key?: string;
}

const REMEDY = 'End the command with - to take the description from there, or add -d "" if there is none.';

export async function addJob(words: string[], flags: AddFlags): Promise<void> {
  refuseStrayValues(words, { after: flags.after, attach: flags.attach });
  const dashed = words.at(-1) === "-";
  const input = parseInput(CreateJob, {
    title: (dashed ? words.slice(0, -1) : words).join(" "),
    agent_id: flags.to,
    depends_on: flags.after?.flatMap((list) => list.split(",").map(jobRef)),
    priority: flags.priority,
  });
  const given = [flags.description, dashed ? "-" : undefined].filter((part) => part !== undefined);
  const description = given.length > 0 ? await readText(given) : await readOptionalInput(REMEDY);

  const { office } = await connect(flags);
  const attachments = await attachFiles(office, flags);
  const job = await office.createJob(
    { ...input, description: description.trim() ? description : undefined, attachments },
    { idempotencyKey: flags.key },
  );

  const owner = ownerOf(job);
  const waits = job.waits_for.length > 0 ? `, ${standingOf(job)[0]}` : "";
  if (flags.json) printJson(job);
  else if (process.stdout.isTTY) print(oneLine(`Created job ${job.number}${owner && ` for ${owner}`}${waits}.`));
  else print(String(job.number));
  if (given.length === 0 && job.description) {
    remark(`Its description is from standard input: ${plural(job.description.split("\n").length, "line")}.`);
  }
  if (!owner) remark(`Nobody has it yet. Give it to someone with "crewfloor job assign ${job.number} AGENT".`);
}
