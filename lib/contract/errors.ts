/** Every error code, with the HTTP status that carries it. */
export const ERROR_STATUS = {
  invalid_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  policy_denied: 403,
  not_found: 404,
  unknown_agent: 404,
  method_not_allowed: 405,
  conflict: 409,
  already_answered: 409,
  circular_dependency: 409,
  circular_handoff: 409,
  idempotency_mismatch: 409,
  lease_lost: 409,
  stale_commit: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** `retry_after_s` also travels as the `Retry-After` header. */
export type ErrorDetails = { retry_after_s?: number } & Record<string, unknown>;

// The server and Next each bundle their own copy of this class, so `instanceof` cannot recognise it.
const BRAND: unique symbol = Symbol.for("crewfloor.error");

/** A refusal that the caller is meant to read. Anything else that is thrown is a fault of ours. */
export class CrewfloorError extends Error {
  readonly [BRAND] = true;
  readonly code: ErrorCode;
  readonly status: number;
  readonly details: ErrorDetails | undefined;

  constructor(code: ErrorCode, message: string, details?: ErrorDetails) {
    super(message);
    this.name = "CrewfloorError";
    this.code = code;
    this.status = ERROR_STATUS[code];
    this.details = details;
  }

  toBody(): { error: { code: ErrorCode; message: string; details?: ErrorDetails } } {
    return { error: { code: this.code, message: this.message, ...(this.details && { details: this.details }) } };
  }
}

export function isCrewfloorError(value: unknown): value is CrewfloorError {
  return typeof value === "object" && value !== null && BRAND in value;
}
