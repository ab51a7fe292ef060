import type { ErrorBody } from "../contract";
// Not by way of the index, which would load every schema into the hook that runs after each tool call of a connected CLI.
import { CrewfloorError, ERROR_STATUS, type ErrorCode, isCrewfloorError } from "../contract/errors";

/** No answer came. Unless `neverSent` is true, the server may have carried the call out. */
export class ConnectionError extends CrewfloorError {
  readonly neverSent: boolean;

  constructor(url: string, cause: unknown, neverSent = false) {
    const reason = reasonOf(cause);
    super(
      "unavailable",
      `Cannot reach Crewfloor at ${url} (${reason}); check the address and that the server is running.`,
    );
    this.name = "ConnectionError";
    this.cause = cause;
    this.neverSent = neverSent || ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"].includes(reason);
  }
}

/** Node's fetch says only "fetch failed", and keeps the reason in a chain of causes. */
function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if ("code" in error && typeof error.code === "string" && /^E[A-Z_]+$/.test(error.code)) return error.code;
  return error.cause ? reasonOf(error.cause) : error.message;
}

/** Whether the same call may succeed later, with nothing changed by the caller. */
export function isTransient(error: unknown): error is CrewfloorError {
  return isCrewfloorError(error) && ["rate_limited", "unavailable", "internal"].includes(error.code);
}

/** Reads a failed answer, which may come from a proxy or from something that is not Crewfloor at all. */
export async function errorOf(response: Response, url: string): Promise<CrewfloorError> {
  const wait = retryAfterSeconds(response.headers.get("retry-after"));
  const timing = wait === undefined ? undefined : { retry_after_s: wait };
  const { error } = ((await response.json().catch(() => null)) ?? {}) as Partial<ErrorBody>;
  if (typeof error?.message === "string" && typeof error.code === "string") {
    const code = Object.hasOwn(ERROR_STATUS, error.code) ? error.code : codeOf(response.status);
    return new CrewfloorError(code, error.message, timing ? { ...timing, ...error.details } : error.details);
  }
  const location = response.headers.get("location");
  if (location)
    return new CrewfloorError("not_found", `${url} redirects to ${location}; use the server's final address.`);
  return new CrewfloorError(codeOf(response.status), notCrewfloor(response, url), timing);
}

export function notCrewfloor(response: Response, url: string): string {
  return `${url} answered ${response.status}, but not as Crewfloor does; check the address and that the server is running.`;
}

function codeOf(status: number): ErrorCode {
  if (status >= 500 || status === 408) return "unavailable";
  const codes = Object.keys(ERROR_STATUS) as ErrorCode[];
  return codes.find((code) => ERROR_STATUS[code] === status) ?? "invalid_request";
}

function retryAfterSeconds(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+(\.\d+)?$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
