import type { HandoffRow, JobRow } from "@/db/schema";
import { type Member, requireCanAnswer } from "../agents/member";
import { handoffAttachments } from "../handoffs/handoff-mail";
import { postOne } from "../messages/post";
import { messageRow } from "../messages/select-messages";
import { isFinal, requestRow } from "../requests/request-state";
import { withdraw } from "../requests/withdraw";
import type { Tx } from "../scope";

export interface Occasion {
  /** Why it is asked now, if this is not the first time. */
  because?: string | undefined;
  handoff?: HandoffRow;
}

/** Sends a job's owner the request for it, in place of any earlier one. Returns the columns for the job to record. */
export async function askForJob(
  tx: Tx,
  job: JobRow,
  owner: Member,
  { because, handoff }: Occasion = {},
): Promise<Pick<JobRow, "request_id">> {
  requireCanAnswer(owner);
  await withdrawJobRequest(tx, job);
  const { message } = await postOne(tx, {
    from: await tx.directory.system(tx.office.id),
    author: tx.actor,
    to: owner,
    type: "request",
    level: job.level,
    subject: job.title,
    content: [job.title, job.description, job.branch_name && `Branch: ${job.branch_name}`, because]
      .filter(Boolean)
      .join("\n\n"),
    context: {
      job_id: job.id,
      pr_number: job.pr_number ?? undefined,
      ...(handoff && handoffAttachments(handoff)),
      changes: handoff?.context.changes ?? job.changes ?? undefined,
    },
    repliesTo: job.request_id ? await messageRow(tx, job.request_id) : undefined,
    request: { job_id: job.id, giver_id: job.giver_id },
  });
  return { request_id: message.id };
}

export async function withdrawJobRequest(tx: Tx, { request_id }: JobRow): Promise<void> {
  if (request_id && !isFinal(await requestRow(tx, request_id))) await withdraw(tx, [request_id]);
}
