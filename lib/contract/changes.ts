import { z } from "zod";
import { Count, cappedApart, Id, Label, Path } from "./fields";
import { LIMITS } from "./limits";

export const ChangedFile = z.strictObject({
  path: Path.describe("Of a renamed or copied file, the new path."),
  status: z.enum(["added", "modified", "deleted", "renamed", "copied"]),
  additions: Count.nullable().describe("Lines added. Null for a binary file."),
  deletions: Count.nullable().describe("Lines removed. Null for a binary file."),
  old_path: Path.optional().describe("What a renamed or copied file was called."),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

export const Changes = z.strictObject({
  branch: Path.optional(),
  commit: Label.optional(),
  base_commit: Label.optional().describe("The commit that `files` and the diff are counted from."),
  files: cappedApart(z.array(ChangedFile), LIMITS.changedFilesBytes)
    .optional()
    .describe(
      `Every changed file, in up to ${LIMITS.changedFilesBytes / 2 ** 20} MiB that count towards no other limit. Events, claims and lists of messages hold the first ${LIMITS.listedChangedFiles}.`,
    ),
  file_count: Count.optional().describe("How many files changed. Present when `files` holds only the first of them."),
  diff: z.string().optional().describe("The patch, or as much of it as fits."),
  diff_file_id: Id.optional().describe(
    "An uploaded file that holds the whole patch. The sender must be able to read it.",
  ),
});
export type Changes = z.infer<typeof Changes>;

/** Shortens the list of files, for what is copied to many readers or sent hundreds at a time. */
export function briefChanges(changes: Changes): Changes {
  const { files } = changes;
  if (!files || files.length <= LIMITS.listedChangedFiles) return changes;
  const file_count = changes.file_count ?? files.length;
  return { ...changes, files: files.slice(0, LIMITS.listedChangedFiles), file_count };
}

/** A job, or the context of a message or a handoff, with `briefChanges` in place of its own. */
export function withBriefChanges<Holder extends { changes?: Changes | null | undefined }>(holder: Holder): Holder {
  return holder.changes ? { ...holder, changes: briefChanges(holder.changes) } : holder;
}
