import { type Outage, outageOf } from "@/db/failures";
import { CrewfloorError, isCrewfloorError } from "@/lib/contract";
import type { Exchange } from "./exchange";

const OUTAGES: Record<Outage, { message: string; retry_after_s: number }> = {
  unreachable: { message: "The database is not answering. Try again shortly.", retry_after_s: 1 },
  busy: { message: "The database is too busy to finish this call. Try again shortly.", retry_after_s: 1 },
  disk_full: {
    message: "The database's disk is full, so nothing was stored. Free some space, then try again.",
    retry_after_s: 30,
  },
};

type Reporter = Pick<Exchange, "runtime" | "requestId">;

/** What the caller may be told of anything thrown. A fault of ours is logged, and its text stays in the log. */
export function refusalFor(error: unknown, { runtime, requestId }: Reporter): CrewfloorError {
  if (isCrewfloorError(error)) return error;
  const outage = outageOf(error);
  if (outage) {
    const { message, retry_after_s } = OUTAGES[outage];
    if (outage !== "busy") runtime.onOutage();
    runtime.log.debug({ request_id: requestId, err: error }, message);
    return new CrewfloorError("unavailable", message, { reason: outage, retry_after_s });
  }
  runtime.log.error({ request_id: requestId, err: error }, "A request failed.");
  return new CrewfloorError("internal", `The server failed. Its log has the cause, under request ${requestId}.`, {
    request_id: requestId,
  });
}

export function errorResponse(error: unknown, reporter: Reporter): Response {
  const refusal = refusalFor(error, reporter);
  const { status, details } = refusal;
  const headers = new Headers();
  const retryAfter = details?.retry_after_s ?? (status === 429 || status === 503 ? 1 : undefined);
  if (retryAfter !== undefined) headers.set("Retry-After", String(Math.max(1, Math.ceil(retryAfter))));
  if (status === 401) headers.set("WWW-Authenticate", "Bearer");
  if (status === 405 && Array.isArray(details?.allow)) headers.set("Allow", details.allow.join(", "));
  return Response.json(refusal.toBody(), { status, headers });
}
