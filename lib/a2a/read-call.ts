import { A2A_PROTOCOL_VERSION, A2A_VERSION_HEADER } from "@a2a-js/sdk";
import { A2A_ERROR_CODE, JsonRpcRequestMalformedError, VersionNotSupportedError } from "@a2a-js/sdk/errors";
import { z } from "zod";
import { clip, isCrewfloorError, LIMITS, parseInput } from "@/lib/contract";
import { decodeJson } from "@/lib/http/read-body";

const Envelope = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.int()]).nullable().default(null),
  method: z.string().min(1),
  params: z.unknown().optional(),
});
export type Envelope = z.infer<typeof Envelope>;

const CONTENTS = ["text", "raw", "url", "data"] as const;

const Part = z
  .looseObject({
    text: z.string().optional(),
    raw: z
      .string()
      .regex(/^[\w+/\s-]*(?:=\s*){0,2}$/, { error: "must be base64" })
      .optional(),
    url: z.url({ error: "must be a URL" }).optional(),
    data: z.unknown().optional(),
    filename: z.string().optional(),
  })
  .refine((part) => CONTENTS.filter((name) => part[name] !== undefined).length === 1, {
    error: `must have exactly one of ${CONTENTS.join(", ")}`,
  });

const Message = z.looseObject({
  messageId: z.string().optional(),
  parts: z.array(Part).min(1).max(LIMITS.batch),
  metadata: z.looseObject({}).optional(),
  referenceTaskIds: z.array(z.string()).max(LIMITS.batch).optional(),
});

const Flag = z.boolean().optional();

/** What the SDK would drop or misread in silence: it makes text of an object, bytes of any text, and true of "false". */
const Params = z.looseObject({
  message: Message.optional(),
  configuration: z.looseObject({ returnImmediately: Flag }).optional(),
  includeArtifacts: Flag,
});

/** The SDK's transport answers all of these with "invalid params", where JSON-RPC has a code for each. */
export function readEnvelope(bytes: Uint8Array): Envelope {
  let body: unknown;
  try {
    body = decodeJson(bytes);
  } catch (error) {
    if (!isCrewfloorError(error) || error.code !== "invalid_request") throw error;
    throw new JsonRpcRequestMalformedError({ message: error.message, envelopeCode: A2A_ERROR_CODE.PARSE_ERROR });
  }
  const { data } = Envelope.safeParse(body);
  if (data) return data;
  throw new JsonRpcRequestMalformedError({
    message: 'The body must be one JSON-RPC request, with "jsonrpc": "2.0", an "id" and a "method".',
    envelopeCode: A2A_ERROR_CODE.INVALID_REQUEST,
  });
}

export function readRpcParams({ params }: Envelope): Record<string, unknown> {
  return parseInput(Params, params ?? {});
}

/** By the specification a call that names no version is of 0.3, and a patch number does not count. */
export function requireVersion({ headers, url }: Request): void {
  const named = headers.get(A2A_VERSION_HEADER) || new URL(url).searchParams.get(A2A_VERSION_HEADER) || "0.3";
  if (named.replace(/^(\d+\.\d+)\.\d+$/, "$1") === A2A_PROTOCOL_VERSION) return;
  throw new VersionNotSupportedError(
    `This call is of A2A ${clip(named, 20)}. Use ${A2A_PROTOCOL_VERSION}, with the header "${A2A_VERSION_HEADER}: ${A2A_PROTOCOL_VERSION}".`,
  );
}
