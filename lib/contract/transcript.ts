import { z } from "zod";
import { Count, Id, Label, PageQuery, pageOf, Time } from "./fields";
import { LIMITS } from "./limits";
import { Message } from "./messages";

export const TRANSCRIPT_LIMITS = {
  entryBytes: 1024 * 1024,
  turnBytes: 25 * 1024 * 1024,
  titleCharacters: 2000,
  /** A brief entry has this much of the start of its input, and up to twice as much of the end of its text. */
  briefCharacters: 2000,
} as const;

export const EntryKind = z.enum(["text", "thinking", "plan", "tool", "diff", "log", "notice", "message"]);
export type EntryKind = z.infer<typeof EntryKind>;

export const ToolStatus = z.enum(["running", "completed", "failed"]);
export type ToolStatus = z.infer<typeof ToolStatus>;

const EntryNumber = Count.min(1);
const ExitCode = z.int32();

export const TranscriptEntry = z.object({
  number: z.int(),
  kind: EntryKind,
  title: z.string().nullable().describe("What a tool call does, or the path of a diff."),
  input: z.string().nullable().describe("A tool call's input."),
  input_bytes: z.int(),
  text: z.string().describe("What was written, a tool call's output, a unified diff, or a plan as a task list."),
  text_start: z.int().describe("How many UTF-16 units `brief` left out before `text`."),
  text_bytes: z.int(),
  cut: z.boolean().describe("Whether a limit ended its text. The text then says so too."),
  status: ToolStatus.nullable(),
  exit_code: z.int().nullable(),
  message_id: Id.nullable().describe("The message that steered the turn at this point."),
  created_at: Time,
  updated_at: Time,
});
export type TranscriptEntry = z.infer<typeof TranscriptEntry>;

export const TranscriptPage = pageOf(TranscriptEntry).extend({
  revision: z.int().describe("To follow a live turn, pass the first page's as `changed_after`."),
});
export type TranscriptPage = z.infer<typeof TranscriptPage>;

export const TranscriptQuery = PageQuery.extend({
  order: z.enum(["asc", "desc"]).default("asc"),
  brief: z.boolean().optional().describe("Only the end of a long text, and the start of a long input."),
  changed_after: Count.optional().describe("Only entries that began or changed after this `revision`."),
  number: EntryNumber.optional().describe("Only this entry."),
  q: Label.optional().describe("Text that the title, input or text contains, in any letter case."),
});
export type TranscriptQuery = z.infer<typeof TranscriptQuery>;

export const EntryUpdate = z.strictObject({
  number: EntryNumber.describe("A new number begins an entry. Entries are read in the order of their numbers."),
  kind: EntryKind,
  append: z.string().optional().describe("Added to the entry's text. Every other field replaces what was there."),
  title: z.string().optional(),
  input: z.string().optional(),
  status: ToolStatus.optional(),
  exit_code: ExitCode.optional(),
  message_id: Id.optional(),
});
export type EntryUpdate = z.infer<typeof EntryUpdate>;

export const WriteTranscript = z.strictObject({
  revision: EntryNumber.describe("1 for a turn's first call, and one more for each. A repeat changes nothing."),
  entries: z.array(EntryUpdate).max(LIMITS.batch),
});
export type WriteTranscript = z.infer<typeof WriteTranscript>;

export const TranscriptState = z.object({
  revision: z.int(),
  full: z.boolean().describe("The turn's 25 MiB are used, and only the endings of tool calls are still recorded."),
});
export type TranscriptState = z.infer<typeof TranscriptState>;

export const TurnSteering = z.object({
  prompt: z.string().describe("To give to the running model."),
  messages: z.array(Message).describe("The mail that the prompt holds."),
});
export type TurnSteering = z.infer<typeof TurnSteering>;

export const ReportSteering = z.strictObject({
  message_ids: z.array(Id).max(LIMITS.batch),
  outcome: z.enum(["injected", "next_turn"]).describe("`injected` only once the model's program has taken the prompt."),
});
export type ReportSteering = z.infer<typeof ReportSteering>;
