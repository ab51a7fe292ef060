import { z } from "zod";
import { Id, Label, PageQuery, Path, pageOf, Time } from "./fields";
import { LIMITS } from "./limits";

export const StoredFile = z.object({
  id: Id,
  name: z.string().describe("As its uploader wrote it. It is text, and not safe to use as a path."),
  size: z.int().describe("In bytes."),
  media_type: z.string().describe("A raster image's comes from its bytes, and any other's from its name."),
  uploaded_by: Id,
  created_at: Time,
  expires_at: Time.nullable().describe("When it will be deleted, unless it is attached to something first."),
});
export type StoredFile = z.infer<typeof StoredFile>;

export const FileQuery = PageQuery.extend({ q: Label.optional().describe("Text in the name.") });
export type FileQuery = z.infer<typeof FileQuery>;

export const FilePage = pageOf(StoredFile).extend({
  total: z.int().describe("All the files that match."),
  total_bytes: z.int().describe("Their size together."),
});
export type FilePage = z.infer<typeof FilePage>;

export const Attachment = StoredFile.pick({ id: true, name: true, size: true, media_type: true });
export type Attachment = z.infer<typeof Attachment>;

export const AttachmentIds = z.array(Id).max(LIMITS.attachments).describe("The ids of uploaded files.");

export const UploadQuery = z.strictObject({
  name: Path.regex(/\S/, { error: "must not be empty" }).describe("What to call the file when it is downloaded."),
});
export type UploadQuery = z.infer<typeof UploadQuery>;

/** What the log keeps of a file. A name is left out, because the log outlasts the file and more people read it. */
export const FileNotice = StoredFile.pick({ id: true, size: true, uploaded_by: true });
export type FileNotice = z.infer<typeof FileNotice>;
