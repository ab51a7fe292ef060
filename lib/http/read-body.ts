import { CrewfloorError, cleanText, LIMITS } from "@/lib/contract";

const DISCARD_BYTES = 16 * LIMITS.bodyBytes;
const DISCARD_MS = 2000;

type Reader = ReadableStreamDefaultReader<Uint8Array>;

/** Counts while reading, since a chunked body declares no length. */
export async function readBytes(request: Request): Promise<Uint8Array> {
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new CrewfloorError("invalid_request", "The connection ended before the whole body had arrived.");
    });
    if (done) break;
    size += value.length;
    if (size > LIMITS.bodyBytes) {
      await discardRest(reader);
      throw new CrewfloorError(
        "too_large",
        `The body is over the limit of ${LIMITS.bodyBytes / 1024 / 1024} MiB. Send it in several calls.`,
        { limit: LIMITS.bodyBytes },
      );
    }
    chunks.push(value);
  }
  return Buffer.concat(chunks);
}

/** Many clients read nothing until they have sent everything, and would see a broken pipe in place of the 413. */
function discardRest(reader: Reader): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, DISCARD_MS);
    const finish = (): void => {
      clearTimeout(timer);
      resolve();
    };
    const discard = async (): Promise<void> => {
      for (let size = 0; size < DISCARD_BYTES; ) size += (await reader.read()).value?.length ?? DISCARD_BYTES;
    };
    discard().then(finish, finish);
  });
}

/** The content type is not consulted: `curl -d` sends the wrong one, and `Origin` is what stops a forged form. */
export function decodeJson(bytes: Uint8Array): unknown {
  let text: string;
  try {
    // The decoder also drops a byte-order mark.
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new CrewfloorError("invalid_request", "The body is not valid UTF-8. Send JSON encoded as UTF-8.");
  }
  if (text.trim() === "") return {};
  try {
    // JSON forbids a raw NUL, so it is replaced before parsing; an escaped one is replaced after.
    return JSON.parse(cleanText(text)) ?? {};
  } catch (error) {
    throw new CrewfloorError("invalid_request", `The body is not JSON: ${cleanText((error as Error).message)}.`);
  }
}
