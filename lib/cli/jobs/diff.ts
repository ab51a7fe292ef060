import { HIDDEN_SECRET } from "@/lib/contract";
import { connect } from "../client/connect";
import { diffStyles } from "../output/diff-styles";
import { page } from "../output/pager";
import { hint, oneLine, paint, printJson, remark, revealed } from "../terminal";
import { type JobFlags, jobRef } from "./find-jobs";

export async function showDiff(name: string, flags: JobFlags): Promise<void> {
  const { office } = await connect(flags);
  // The job is read first. If its work changes in between, the commit named below is the older one, and landing refuses it.
  const { id, number, changes, status, cannot_land, landing } = await office.getJob(jobRef(name));
  // Whole, before any of it is written: `git apply` would take the first files of a patch that was cut.
  const patch = Buffer.from(await (await office.getJobDiff(id)).arrayBuffer());

  if (flags.json) printJson({ ...changes, diff: patch.toString() });
  else if (process.stdout.isTTY) await page(coloured(patch.toString()));
  else process.stdout.write(patch);

  if (patch.includes(HIDDEN_SECRET)) {
    remark(`This patch has ${HIDDEN_SECRET} where the commit has a secret. The job's branch holds the real text.`);
  }
  if (!flags.json && changes?.commit && status === "in_review" && !cannot_land && !landing) {
    hint(`To land exactly this: crewfloor job land ${number} --commit ${oneLine(changes.commit).slice(0, 12)}`);
  }
}

function coloured(patch: string): string {
  const styleOf = diffStyles();
  const lines = revealed(patch).split("\n");
  return lines
    .map((line) => {
      const style = styleOf(line);
      return style ? paint(style, line) : line;
    })
    .join("\n");
}
