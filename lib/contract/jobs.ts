import { z } from "zod";
import { Changes } from "./changes";
import { ALL_JOB_STATUSES } from "./choices";
import {
  AgentRef,
  Count,
  clearable,
  Dollars,
  Id,
  identityClaims,
  Label,
  LongText,
  Note,
  PageQuery,
  pageOf,
  Time,
  Title,
} from "./fields";
import { Attachment, AttachmentIds } from "./files";
import { AgentReview, JobCheck, JobLanding, LineComment, PersonReason } from "./landing";
import { LIMITS } from "./limits";
import { Priority, PriorityInput } from "./priority";

export const JobStatus = z.enum(ALL_JOB_STATUSES);
export type JobStatus = z.infer<typeof JobStatus>;

export const ClosedJobStatus = JobStatus.extract(["done", "failed", "cancelled"]);
export type ClosedJobStatus = z.infer<typeof ClosedJobStatus>;

export const JobRef = z.union([Id, Count.min(1)], { error: "must be a job's id or its number" });
export type JobRef = z.infer<typeof JobRef>;

/** Why a dependency holds a job up. `unmerged` is one that is done, and whose changes are not in the base. */
export const WaitReason = z.enum(["open", "failed", "cancelled", "unmerged"]);
export type WaitReason = z.infer<typeof WaitReason>;
export type DependencyState = WaitReason | "met" | "released";

/** A number becomes text, and text is left alone, so that the keys `1.1` and `1.10` stay apart. */
const JobName = z.union([Title, Count.pipe(z.coerce.string<number>())], { error: "must be text or a whole number" });

export const Job = z.object({
  id: Id,
  number: z.int().describe("1, 2, 3 in its office. Routes take it in place of the id."),
  version: z.int().describe("Rises with every change."),
  office_id: Id,
  title: z.string(),
  description: z.string().nullable(),
  attachments: z.array(Attachment).describe("The files that go with its description."),
  status: JobStatus,
  proposed_status: ClosedJobStatus.nullable().describe(
    "In review: how its owner would close it, or `failed` if no answer came.",
  ),
  agent_id: Id.nullable(),
  agent_handle: z.string().nullable(),
  priority: Priority,
  priority_level: z.int(),
  branch_name: z.string().nullable(),
  pr_number: z.int().nullable(),
  result: z.string().nullable().describe("The latest answer. Earlier ones are its attempts."),
  changes: Changes.nullable().describe("The work that came with the result."),
  result_attachments: z.array(Attachment).describe("The files that came with the result."),
  note: z.string().nullable().describe("What a reviewer last said about it."),
  request_id: Id.nullable().describe("The latest request that asked its owner for it."),
  check: JobCheck.nullable(),
  agent_review: AgentReview.nullable(),
  fix_rounds: z.int().describe("Times that a check or an agent has sent it back since a person last did."),
  needs_person: z.array(PersonReason).describe("Why it lands only by a person's approval."),
  landing: JobLanding.nullable(),
  landing_place: z.int().nullable().describe("Its place in its repository's landing queue, from 1."),
  cannot_land: z.string().nullable().describe("In review: why it cannot be landed, with the remedy."),
  waiting_for: z
    .string()
    .nullable()
    .describe("What keeps its check or its landing from running, or its review from beginning."),
  overlaps: z.array(Id).describe("The open jobs that change some of the same files."),
  depends_on: z.array(Id),
  blocked_by: z.array(Id).describe("Those of `depends_on` that it still waits for. Nobody is asked for it meanwhile."),
  waits_for: z
    .array(z.object({ id: Id, number: z.int(), reason: WaitReason }))
    .describe("`blocked_by` with the reasons. `unmerged` is done, with changes that are not in the base."),
  pool: z.string().nullable().describe("The capability or role that it was given to, in lower case."),
  plan_id: Id.nullable().describe("The same for the jobs of one batch."),
  cost_usd: z.number().describe("What its turns have cost, with those of its delegates and its reviewing agent."),
  cost_estimated: z.boolean().describe("Whether any of that is an estimate."),
  cost_budget_usd: z.number().nullable(),
  over_budget: z.boolean().describe("If true, no turn starts for it."),
  created_by: Id,
  created_at: Time,
  updated_at: Time,
});
export type Job = z.infer<typeof Job>;

export const CreateJob = z.strictObject({
  title: Title,
  description: LongText.optional(),
  attachments: AttachmentIds.optional(),
  agent_id: AgentRef.optional().describe(
    "Its owner, or `any:<capability or role>` for the first such agent that is free.",
  ),
  depends_on: z.array(JobName).max(LIMITS.batch).optional().describe("The ids or numbers of the jobs that come first."),
  priority: PriorityInput.optional(),
  branch_name: Label.optional(),
  pr_number: Count.optional(),
  cost_budget_usd: Dollars.optional().describe("What its turns may cost in all. Only a person raises or lifts it."),
  result: LongText.optional(),
  status: JobStatus.optional(),
  office_id: identityClaims.office_id,
});
export type CreateJob = z.infer<typeof CreateJob>;

export const PlannedJob = CreateJob.extend({
  key: JobName.optional().describe("A name for it within this batch, which `depends_on` takes before a job's number."),
});
export type PlannedJob = z.infer<typeof PlannedJob>;

export const CreateJobs = z.strictObject({ jobs: z.array(PlannedJob).min(1).max(LIMITS.batch) });
export type CreateJobs = z.infer<typeof CreateJobs>;

export const JobList = z.object({ data: z.array(Job) });
export type JobList = z.infer<typeof JobList>;

export const ReleaseJob = z.strictObject({ expected_version: Count.optional() });
export type ReleaseJob = z.infer<typeof ReleaseJob>;

export const UpdateJob = CreateJob.partial().extend({
  note: Note.optional().describe("With `status: ready`, why the job goes back to its owner."),
  expected_version: Count.optional().describe("The change is refused with 409 unless the job is at this version."),
  clear: clearable("agent_id", "pr_number", "cost_budget_usd"),
});
export type UpdateJob = z.infer<typeof UpdateJob>;

export const JobQuery = PageQuery.extend({
  agent: AgentRef.optional(),
  status: JobStatus.optional(),
  plan: Id.optional().describe("A `plan_id`."),
  linked_to: Title.optional().describe("A job's id or number: its batch, and all that dependencies tie to those."),
  pool: Title.optional(),
  q: Label.optional().describe(
    "Words that must all be in the title, description or result, or a number such as `#12`.",
  ),
  order_by: z
    .enum(["created", "updated", "priority"])
    .default("created")
    .describe("By `priority` and descending, the highest comes first, and of equals the oldest."),
});
export type JobQuery = z.infer<typeof JobQuery>;

export const JobPage = pageOf(Job).extend({ total: z.int() });
export type JobPage = z.infer<typeof JobPage>;

export const AttemptOutcome = z.enum(["answered", "no_answer", "handed_off", "stopped"]);
export type AttemptOutcome = z.infer<typeof AttemptOutcome>;

export const JobAttempt = z.object({
  id: Id,
  job_id: Id,
  number: z.int().describe("1, 2, 3 in its job."),
  agent_id: Id.nullable().describe("Who owned the job."),
  agent_handle: z.string().nullable(),
  request_id: Id.nullable(),
  outcome: AttemptOutcome.describe("`stopped` is work that was cancelled or reassigned before its answer."),
  result: z.string().nullable(),
  changes: Changes.nullable(),
  attachments: z.array(Attachment),
  note: z.string().nullable().describe("What a reviewer said about this attempt."),
  comments: z.array(LineComment).describe("What a reviewer said about its lines."),
  created_at: Time,
});
export type JobAttempt = z.infer<typeof JobAttempt>;
