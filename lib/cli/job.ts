import type { Command } from "commander";
import { EXIT } from "./describe-failure";
import { collect, parseAmount } from "./message-arguments";
import { withServerOptions } from "./server-options";

const TO = "an agent's handle, or any:<capability or role> for the first such agent that is free";
const NOTE = "standard input in the place of a last -";

export function withVersionOption(command: Command): Command {
  return command.option("--expected-version <n>", "refuse unless the job is still at this version", parseAmount);
}

export function addJobCommands(program: Command): void {
  const job = program.command("job").description("Add, follow, review and land jobs");
  const add = (name: string, description: string, json: string): Command =>
    withServerOptions(job.command(name).description(description).option("--json", `print ${json} as JSON`));
  const about = (name: string, description: string, json = "the job"): Command =>
    add(name, description, json).argument("<job>", "its number or id");
  const decisions = (): Promise<typeof import("./jobs/decide")> => import("./jobs/decide");

  add("add", "Create a job. Its description is standard input", "the job")
    .argument("<title...>", "what is to be done; a last - waits for standard input however long it takes")
    .option("--to <agent>", TO)
    .option("--after <job>", "a job that must be done first; repeat it for several", collect)
    .option("-d, --description <text>", "the description, in place of standard input")
    .option("--attach <file>", "a file that goes with it; repeat it for several", collect)
    .option("-p, --priority <priority>", "low, normal (the default), high, urgent, or 0 to 9")
    .option("--key <key>", "makes the command safe to repeat: the same key creates one job in 24 hours")
    .addHelpText(
      "after",
      `
Examples:
  crewfloor job add "Add sign-in" --to claude < brief.md
  crewfloor job add "Document sign-in" --to any:writer --after 12`,
    )
    .action(async (words, flags) => (await import("./jobs/add")).addJob(words, flags));

  add("import", "Create all the jobs of a plan, or none", "the jobs")
    .argument("<file>", "YAML or JSON, or - for standard input")
    .option("--to <agent>", `for the jobs that name nobody: ${TO}`)
    .option("--key <key>", "any new word, to create a plan again that was imported in the last 24 hours")
    .addHelpText(
      "after",
      `
A plan:
  - key: schema
    title: Add the orders table
    to: claude
  - title: Serve orders
    to: any:coding
    after: schema`,
    )
    .action(async (file, flags) => (await import("./jobs/import")).importPlan(file, flags));

  add("list", "List the open jobs", "the jobs")
    .alias("ls")
    .option("-a, --all", "closed jobs too")
    .option("-s, --status <status>", "only ready, processing, in_review, done, failed or cancelled")
    .option("--agent <handle>", "only this agent's")
    .option("--search <words>", "only those with these words in the title, description or result")
    .action(async (flags) => (await import("./jobs/list")).listJobs(flags));

  about("show", "Show a job with its answer, check and changed files")
    .alias("view")
    .action(async (name, flags) => (await import("./jobs/show")).showJob(name, flags));

  about(
    "diff",
    "Show a job's changes in the pager, or write them to a pipe as a patch",
    "the changes and the patch",
  ).action(async (name, flags) => (await import("./jobs/diff")).showDiff(name, flags));

  withVersionOption(about("land", "Approve a job's commit, and queue it to land on the base"))
    .option("--commit <hash>", "the commit that you reviewed; refuse if the job now has another")
    .option("-w, --wait", `wait until it has landed, and exit with ${EXIT.unanswered} if it does not`)
    .action(async (name, flags) => (await decisions()).land(name, flags));

  withVersionOption(about("back", "Send a job back to its owner"))
    .argument("<note...>", `what to change; ${NOTE}`)
    .action(async (name, words, flags) => (await decisions()).sendBack(name, words, flags));

  withVersionOption(about("assign", "Give a job to an agent or a pool"))
    .argument("<agent>", TO)
    .action(async (name, to, flags) => (await decisions()).assign(name, to, flags));

  withVersionOption(about("done", "Mark a job done. Nothing is merged"))
    .argument("[note...]", `a note for the record; ${NOTE}`)
    .action(async (name, words, flags) => (await decisions()).close(name, "done", words, flags));

  withVersionOption(about("cancel", "Cancel a job, and stop the work on it"))
    .argument("[note...]", `why; ${NOTE}`)
    .action(async (name, words, flags) => (await decisions()).close(name, "cancelled", words, flags));

  about("wait", "Wait until a job is in review or closed")
    .option("--closed", "wait through its review and landing too")
    .option("--timeout <seconds>", "give up after this long", parseAmount)
    .addHelpText(
      "after",
      `
Exits with 0 in review or done, ${EXIT.unanswered} if it failed or was cancelled, and ${EXIT.pending} if the wait ended first.`,
    )
    .action(async (name, flags) => (await import("./jobs/wait")).waitForJob(name, flags));
}
