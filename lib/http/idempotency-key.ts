import { createHash } from "node:crypto";
import { CrewfloorError, type RouteSpec } from "@/lib/contract";

const MAX_KEY_LENGTH = 255;

export function readIdempotencyKey(request: Request): string | undefined {
  const key = request.headers.get("Idempotency-Key") || undefined;
  if (key && key.length > MAX_KEY_LENGTH) {
    throw new CrewfloorError("invalid_request", `Idempotency-Key must be at most ${MAX_KEY_LENGTH} characters.`);
  }
  return key;
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Equal for calls that mean the same. A retry may name the office another way, and wait for another time. */
export function fingerprintOf(spec: RouteSpec, params: Record<string, string>, body: unknown): string {
  const meaning = [spec.path, { ...params, id: undefined }, { ...(body as object), wait_s: undefined }];
  return createHash("sha256").update(JSON.stringify(meaning, sortKeys)).digest("hex");
}
