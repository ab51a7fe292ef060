import { z } from "zod";
import { Changes } from "./changes";
import { AgentRef, Count, capped, Id, Label, Note, Path, Time, Title, WaitSeconds } from "./fields";
import { LIMITS } from "./limits";

export const Commit = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{7,64}$/, { error: "must be a commit's hash, or 7 or more of its first digits" });

export const JobCheck = z.object({
  state: z.enum(["running", "passed", "failed"]),
  commit: z.string(),
  output: z.string().describe("The end of the log."),
  duration_ms: z.int().nullable(),
  log_file_id: Id.nullable().describe("The file that holds the whole log."),
  failure: z
    .enum(["check", "conflict", "base", "error"])
    .nullable()
    .describe("Why it failed: the job's work, a conflict with the base, a base that fails by itself, or the runner."),
});
export type JobCheck = z.infer<typeof JobCheck>;

export const AgentReview = z.object({
  agent_handle: z.string(),
  verdict: z
    .enum(["pending", "approve", "changes", "no_answer"])
    .describe("An agent's word, and never a person's approval."),
  commit: z.string(),
  request_id: Id.describe("The answer to this request is the review."),
});
export type AgentReview = z.infer<typeof AgentReview>;

export const JobLanding = z.object({
  state: z.enum(["queued", "testing", "waiting", "landed", "failed"]),
  commit: z.string().describe("The commit that was approved."),
  approved_by: Id.nullable().describe("The person. Null where `when: checks_pass` approved it."),
  detail: z.string().nullable(),
  landed_commit: z.string().nullable().describe("The commit that it became on the base."),
});
export type JobLanding = z.infer<typeof JobLanding>;

/** The one list of reasons why a job lands only by a person's click. */
export const PersonReason = z.strictObject({
  reason: z.enum(["protected_path", "secret", "left_out", "trigger"]),
  paths: z.array(Path).max(100),
});
export type PersonReason = z.infer<typeof PersonReason>;

export const LineComment = z.strictObject({
  path: Path.min(1),
  line: Count.min(1),
  side: z
    .enum(["new", "old"])
    .default("new")
    .describe("`old` counts `line` in the file as it was, for a removed line."),
  body: Note.regex(/\S/, { error: "must not be empty" }),
});
export type LineComment = z.infer<typeof LineComment>;

export const SendBack = z.strictObject({
  note: Note.optional(),
  comments: capped(z.array(LineComment).max(100)).default([]),
  expected_version: Count.optional(),
});
export type SendBack = z.infer<typeof SendBack>;

export const LandJob = z.strictObject({
  commit: Commit.describe("The job's commit that you reviewed."),
  note: Note.optional().describe("Kept as the job's `note`."),
  expected_version: Count.optional(),
});
export type LandJob = z.infer<typeof LandJob>;

export const SetRepository = z.strictObject({
  key: Title.describe("The same for sandboxes that land on one branch of one repository. They share a queue."),
  recipe: Title.describe("The same for sandboxes that check and land alike. Their jobs may be checked together."),
  base: Label,
  checks: z.boolean().describe("Whether the team file has a `check`."),
  when: z.enum(["approved", "checks_pass"]).default("approved"),
  review_by: AgentRef.optional(),
  cannot_land: Note.optional().describe("Why no job can land, with the remedy."),
});
export type SetRepository = z.infer<typeof SetRepository>;

export const Repository = z.object({
  sandbox_id: Id,
  base: z.string(),
  checks: z.boolean(),
  when: z.enum(["approved", "checks_pass"]),
  review_by: Id.nullable(),
  cannot_land: z.string().nullable(),
  runner_seen_at: Time,
});
export type Repository = z.infer<typeof Repository>;

export const RunKind = z.enum(["check", "landing"]);
export type RunKind = z.infer<typeof RunKind>;

export const StartRun = z.strictObject({ kind: RunKind, wait_s: WaitSeconds.default(0) });
export type StartRun = z.infer<typeof StartRun>;

export const RunJob = z.object({
  id: Id,
  number: z.int(),
  title: z.string(),
  branch: z.string(),
  commit: z.string(),
  agents: z.array(z.string()).describe("The handles of those who have worked on it."),
  approved_by: z.string().nullable().describe("The handle of the person who approved it, if one did."),
  interrupted: z.boolean().describe("An earlier run had begun to land it, and never said how that ended."),
});
export type RunJob = z.infer<typeof RunJob>;

export const Run = z.object({
  id: Id,
  kind: RunKind,
  lease_expires_at: Time,
  jobs: z.array(RunJob).describe("One for a check. For a landing, all that wait, in the order of their approval."),
});
export type Run = z.infer<typeof Run>;

export const RunPulse = z.object({
  lease_expires_at: Time,
  job_ids: z.array(Id).describe("The jobs that the run still holds. None while the office is paused."),
});
export type RunPulse = z.infer<typeof RunPulse>;

const Log = { output: z.string().max(20_000).default(""), log_file_id: Id.optional(), duration_ms: Count.optional() };

export const ReportCheck = z.strictObject({
  outcome: z
    .enum(["passed", "check", "conflict", "base", "error"])
    .describe("With no `check`, `passed` once the commit has been read."),
  ...Log,
  changes: capped(Changes)
    .optional()
    .describe("What the commit really changes, read by the runner. Required with `passed`."),
  needs_person: z.array(PersonReason).max(10).default([]),
});
export type ReportCheck = z.infer<typeof ReportCheck>;

export const ReportLanding = z.strictObject({
  job_ids: z.array(Id).min(1).max(LIMITS.batch),
  outcome: z
    .enum(["testing", "waiting", "moving", "landed", "check", "conflict", "failed"])
    .describe(
      "`moving` comes just before the base moves or the command runs, and from then on no approval can be withdrawn. `check` and `conflict` send a job back.",
    ),
  ...Log,
  landed_commit: Commit.optional(),
});
export type ReportLanding = z.infer<typeof ReportLanding>;

export const AwaitedMerge = z.object({ job_id: Id, commit: z.string() });
export type AwaitedMerge = z.infer<typeof AwaitedMerge>;

export const AwaitedMerges = z.object({ data: z.array(AwaitedMerge) });
export type AwaitedMerges = z.infer<typeof AwaitedMerges>;

export const MergeQuery = z.strictObject({ wait_s: WaitSeconds.default(0) });
export type MergeQuery = z.infer<typeof MergeQuery>;

export const ReportMerge = z.strictObject({ job_id: Id, commit: Commit });
export type ReportMerge = z.infer<typeof ReportMerge>;
