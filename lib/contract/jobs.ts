import { z } from "zod";
import {
  AgentRef,
  Count,
  clearable,
  Id,
  identityClaims,
  Label,
  LongText,
  Note,
  PageQuery,
  Time,
  Title,
} from "./fields";
import { Changes } from "./messages";
import { Priority, PriorityInput } from "./priority";

export const JobStatus = z.enum(["ready", "processing", "in_review", "done", "failed", "cancelled"]);
export type JobStatus = z.infer<typeof JobStatus>;

export const OPEN_JOB_STATUSES: readonly JobStatus[] = ["ready", "processing", "in_review"];

export const Job = z.object({
  id: Id,
  office_id: Id,
  title: z.string(),
  description: z.string().nullable(),
  status: JobStatus,
  agent_id: Id.nullable(),
  agent_handle: z.string().nullable(),
  priority: Priority,
  priority_level: z.int(),
  branch_name: z.string().nullable(),
  pr_number: z.int().nullable(),
  result: z.string().nullable(),
  changes: Changes.nullable().describe("The work that came with the result."),
  note: z.string().nullable().describe("What a reviewer last said about it."),
  request_id: Id.nullable().describe("The latest request that asked its owner for it."),
  created_by: Id,
  created_at: Time,
  updated_at: Time,
});
export type Job = z.infer<typeof Job>;

export const CreateJob = z.strictObject({
  title: Title,
  description: LongText.optional(),
  agent_id: AgentRef.optional(),
  priority: PriorityInput.optional(),
  branch_name: Label.optional(),
  pr_number: Count.optional(),
  result: LongText.optional(),
  status: JobStatus.optional(),
  office_id: identityClaims.office_id,
});
export type CreateJob = z.infer<typeof CreateJob>;

export const UpdateJob = CreateJob.partial().extend({
  note: Note.optional().describe("With `status: ready`, why the job goes back to its owner."),
  clear: clearable("agent_id", "pr_number"),
});
export type UpdateJob = z.infer<typeof UpdateJob>;

export const JobQuery = PageQuery.extend({ agent: AgentRef.optional(), status: JobStatus.optional() });
export type JobQuery = z.infer<typeof JobQuery>;
