import type { JobRow, RepositoryRow } from "@/db/schema";
import type { Tx } from "@/lib/office/core/scope";
import { cancelMessages } from "@/lib/office/mail/requests/cancel-messages";
import { isFinal, requestRow } from "@/lib/office/mail/requests/request-state";
import { hasLanded } from "../jobs/job-state";

/** The columns that are about a job's present commit, and mean nothing for its next. */
type CommitState = Pick<
  JobRow,
  | "check"
  | "agent_review"
  | "needs_person"
  | "landing"
  | "sandbox_id"
  | "verified"
  | "check_seq"
  | "approved_seq"
  | "moving_run_id"
>;

export const NO_APPROVAL = { landing: null, approved_seq: null, moving_run_id: null } as const;

/** Stops the check, the agent's review and the landing of a job's commit. A job that closes keeps what they had found. */
export async function dropCommitState(
  tx: Tx,
  job: JobRow,
  { closing }: { closing: boolean },
): Promise<Partial<CommitState>> {
  const reviewing = job.agent_review?.verdict === "pending" ? job.agent_review.request_id : undefined;
  if (reviewing && !isFinal(await requestRow(tx, reviewing))) await cancelMessages(tx, [reviewing]);
  const stopped = { ...NO_APPROVAL, check_seq: null };
  if (!closing)
    return { ...stopped, check: null, agent_review: null, needs_person: [], sandbox_id: null, verified: false };
  return {
    ...stopped,
    ...(hasLanded(job) && { landing: job.landing }),
    ...(job.check?.state === "running" && { check: null }),
    ...(reviewing && { agent_review: null }),
  };
}

/** Has a runner read the commit, and check it if the team file says how. */
export function checkDue(tx: Tx, { sandbox_id, checks }: RepositoryRow, commit: string): Partial<CommitState> {
  const running = {
    state: "running",
    commit,
    output: "",
    duration_ms: null,
    log_file_id: null,
    failure: null,
  } as const;
  return { sandbox_id, check_seq: tx.nextSeq(), check: checks ? running : null };
}

export function approval(tx: Tx, commit: string, approved_by: string | null): Partial<CommitState> {
  const landing = { state: "queued", commit, approved_by, detail: null, landed_commit: null } as const;
  return { landing, approved_seq: tx.nextSeq(), moving_run_id: null };
}

/** Takes a job out of the queue, and says why where a person will see it. */
export function failedLanding({ landing }: JobRow, detail: string): Partial<CommitState> {
  return { ...NO_APPROVAL, landing: landing && { ...landing, state: "failed", detail } };
}
