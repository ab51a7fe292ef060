import type { JobRow } from "@/db/schema";
import { type Job, type JobRef, type JobStatus, levelOf, type UpdateJob } from "@/lib/contract";
import { requireTrueClaims, requireVoice } from "@/lib/office/core/access/permissions";
import { cleared } from "@/lib/office/core/cleared";
import type { Ctx } from "@/lib/office/core/context";
import { forbidden } from "@/lib/office/core/refusals";
import type { Tx } from "@/lib/office/core/scope";
import { write } from "@/lib/office/core/write";
import { refuseIfFollowUpUnread } from "@/lib/office/mail/requests/unread-follow-up";
import { countJobChange } from "./count-job-change";
import { setDependencies } from "./dependencies/set-dependencies";
import { replaceJobAttachments } from "./job-attachments";
import { announceBudget, withNewBudget } from "./job-cost";
import { findJob } from "./job-state";
import { authorsAfter } from "./job-text";
import { jobView } from "./job-view";
import { isPlanner, moveJobAsActor } from "./move-job";
import { servesTrigger } from "./outside-origin";
import { afterDispatch } from "./queue/dispatch-jobs";
import { findTaker, servesPool, type Taker } from "./queue/pools";
import { requireVersion } from "./require-version";
import { sentBackBy } from "./sent-back";
import type { JobCause } from "./transitions";

const CAUSE_OF_STATUS: Record<JobStatus, JobCause> = {
  ready: "send_back",
  processing: "start",
  in_review: "submit",
  done: "finish",
  failed: "fail",
  cancelled: "cancel",
};

const HANDS_IN: readonly JobCause[] = ["submit", "finish", "fail", "cancel"];

export function updateJob(ctx: Ctx, jobRef: JobRef, input: UpdateJob): Promise<Job> {
  return write(ctx, async (tx) => {
    requireVoice(tx, "change a job");
    const {
      agent_id: ownerRef,
      priority,
      office_id,
      status,
      clear: _clear,
      expected_version,
      result,
      depends_on,
      attachments: fileIds,
      ...fields
    } = { ...input, ...cleared(input) };
    requireTrueClaims(tx, { office_id });
    const job = await findJob(tx, jobRef);
    await requireVersion(tx, job, expected_version);
    const { cause: reassigns, ...taker } = await takerAfter(tx, job, ownerRef);
    const own = taker.agent_id === tx.actor.id;
    if (result !== undefined && !own && isPlanner(tx, job))
      throw forbidden('"result" is for the job\'s owner to give.');
    if (tx.actor.kind === "agent" && fields.note !== undefined)
      throw forbidden('"note" is a reviewer\'s. Put your own words in "result".');

    const waiting = depends_on && (await setDependencies(tx, job, depends_on));
    const causes: JobCause[] = [...(waiting?.causes ?? []), ...(reassigns ? [reassigns] : [])];
    const authors = authorsAfter(tx, job, fields);
    const attachments = await replaceJobAttachments(tx, job, fileIds);
    const rewritten =
      attachments !== undefined ||
      (["title", "description"] as const).some((name) => (fields[name] ?? job[name] ?? "") !== (job[name] ?? ""));
    // Naming the status that a job has is no change, unless it comes with a new owner, or sends a note to the owner.
    const insists = reassigns || (status === "ready" && fields.note !== undefined);
    if (status && (status !== job.status || insists)) causes.push(CAUSE_OF_STATUS[status]);
    if (rewritten && !reassigns) causes.push("correct");
    if (own && job.request_id && causes.some((cause) => HANDS_IN.includes(cause)))
      await refuseIfFollowUpUnread(tx, job.request_id);

    // A reviewer may reword a result, and the attempt keeps what its owner said.
    const report =
      own && result !== undefined ? ({ outcome: "answered", result, response_id: null } as const) : undefined;
    const change = {
      ...fields,
      ...taker,
      ...withNewBudget(tx, job, fields.cost_budget_usd),
      result,
      attachments,
      authors,
      from_trigger: job.from_trigger || (rewritten && (await servesTrigger(tx))),
      level: levelOf(priority, job.level),
      blocked: waiting?.blocked,
    };
    const because = whyAsked(tx, job, fields.note, causes);
    await countJobChange(tx, job, causes);
    const moved = await moveJobAsActor(tx, job, causes.length > 0 ? causes : ["edit"], { change, report, because });
    await announceBudget(tx, job, moved);
    return jobView(tx, await afterDispatch(tx, moved));
  });
}

/** Who has the job once `agent_id` is applied, and the cause if that is someone else. */
async function takerAfter(
  tx: Tx,
  job: JobRow,
  address: string | null | undefined,
): Promise<Taker & { cause?: JobCause }> {
  const same = { agent_id: job.agent_id, pool: job.pool };
  if (address === undefined) return same;
  const taker = address === null ? { agent_id: null, pool: null } : await findTaker(tx, address);
  if (taker.agent_id === job.agent_id && (taker.agent_id || taker.pool === job.pool)) return same;
  if (taker.pool) return { ...taker, cause: "pool" };
  if (taker.agent_id !== tx.actor.id) return { ...taker, cause: taker.agent_id ? "assign" : "unassign" };
  if (tx.actor.kind !== "agent" || !job.pool) return { ...taker, cause: "take" };
  if (servesPool(tx.actor, job.pool, await tx.directory.member(job.giver_id)))
    return { ...taker, pool: job.pool, cause: "take" };
  throw forbidden(`This job is for an agent with the capability or role "${job.pool}", which you do not have.`);
}

function whyAsked({ actor }: Tx, job: JobRow, note: string | undefined, causes: JobCause[]): string | undefined {
  const givenAway = causes.includes("assign") || causes.includes("pool");
  const returns = causes.includes("send_back") || causes.includes("start");
  if (returns && !givenAway && job.status !== "ready") return sentBackBy(actor.handle, note);
  if (note) return `Note from @${actor.handle}: ${note}`;
  return causes.includes("block") ? (job.asked_because ?? undefined) : undefined;
}
