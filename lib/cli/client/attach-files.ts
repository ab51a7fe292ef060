import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import type { OfficeClient } from "../../client";
import { CrewfloorError, LIMITS } from "../../contract";
import { readUpTo, whyUnreadable } from "./read-bytes";

async function readAttachment(path: string): Promise<Buffer> {
  const bytes = await readUpTo(createReadStream(path), LIMITS.fileBytes).catch((error: NodeJS.ErrnoException) => {
    const remedy = error.code === "EISDIR" ? "; pack it into one file first" : "";
    throw new CrewfloorError("invalid_request", `Cannot attach ${path}: ${whyUnreadable(error)}${remedy}.`);
  });
  if (bytes) return bytes;
  throw new CrewfloorError("too_large", `Cannot attach ${path}: it is over ${LIMITS.fileBytes / 2 ** 20} MiB.`);
}

/** Uploads the files of `--attach`, and gives their ids. With `--key`, a repeat gets the same ids, and so is the same send. */
export async function attachFiles(
  office: OfficeClient,
  { attach = [], key }: { attach?: string[]; key?: string },
): Promise<string[] | undefined> {
  if (attach.length > LIMITS.attachments)
    throw new CrewfloorError("invalid_request", `--attach takes ${LIMITS.attachments} files at most.`);
  const ids: string[] = [];
  for (const [index, path] of attach.entries()) {
    const idempotencyKey = key && createHash("sha256").update(`file ${index} of ${key}`).digest("hex");
    ids.push((await office.uploadFile(await readAttachment(path), { name: basename(path) }, { idempotencyKey })).id);
  }
  return ids.length > 0 ? ids : undefined;
}
