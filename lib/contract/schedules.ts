import { z } from "zod";
import { Id, Time, Title } from "./fields";
import { LIMITS } from "./limits";
import { Template, templateFields } from "./templates";

export const ScheduleRun = z.object({
  schedule_id: Id,
  outcome: z.enum(["ran", "skipped", "failed"]),
  detail: z.string().nullable().describe("Why it was skipped, or failed."),
  job_id: Id.nullable().describe("The job that it created, or the open one for which it was skipped."),
  job_number: z.int().nullable(),
  message_id: Id.nullable().describe("The message that it sent, or the open request for which it was skipped."),
  due_at: Time.nullable().describe("When it should have run. Null if a person ran it."),
  created_at: Time,
});
export type ScheduleRun = z.infer<typeof ScheduleRun>;

export const Schedule = z.object({
  id: Id,
  office_id: Id,
  name: z.string(),
  cron: z.string(),
  time_zone: z.string(),
  in_words: z.string().describe("The pattern in English."),
  ...Template.shape,
  enabled: z.boolean(),
  version: z.int().describe("Rises with every change. A run is not one."),
  author_id: Id.describe("The person in whose name it runs: whoever last changed it, other than to pause it."),
  author_handle: z.string(),
  team_sandboxes: z.array(z.string()).nullable().describe("If a team file keeps it, that file's sandboxes."),
  next_run_at: Time.nullable().describe("Null while it is not enabled."),
  last_run_at: Time.nullable().describe("When it last created a job or sent a message."),
  last_run: ScheduleRun.nullable().describe("The latest run, which may have been skipped or have failed."),
  failing_since: Time.nullable().describe("Since when its runs have failed, with no change made to it."),
  waiting_for: z.string().nullable().describe("The open job or request for which a run would now be skipped."),
  created_at: Time,
  updated_at: Time,
});
export type Schedule = z.infer<typeof Schedule>;

export const CreateSchedule = z.strictObject({
  name: Title,
  cron: Title.describe("Five fields, such as `0 9 * * 1-5`, or `@hourly`, `@daily`, `@weekly`, `@monthly`, `@yearly`."),
  time_zone: Title.optional().describe("Such as `Europe/Berlin`. By default `UTC`."),
  ...templateFields,
  enabled: z.boolean().optional(),
  team_sandboxes: z
    .array(Title)
    .min(1)
    .max(LIMITS.page)
    .optional()
    .describe("Set by `crewfloor up`, which changes and deletes only the schedules that name one of its sandboxes."),
});
export type CreateSchedule = z.infer<typeof CreateSchedule>;

export const UpdateSchedule = CreateSchedule.partial().extend({
  expected_version: z.int().optional().describe("The change is refused with 409 unless it is at this version."),
});
export type UpdateSchedule = z.infer<typeof UpdateSchedule>;
