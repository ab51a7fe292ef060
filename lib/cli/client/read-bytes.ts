import type { Readable } from "node:stream";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a directory",
  EACCES: "you may not read it",
};

/** Gives nothing, and stops reading, once the limit is passed. A pipe has no size to ask for beforehand. */
export async function readUpTo(stream: Readable, limit: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function whyUnreadable({ code = "", message }: NodeJS.ErrnoException): string {
  return REASONS[code] ?? message;
}
