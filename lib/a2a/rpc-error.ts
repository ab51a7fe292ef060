import {
  A2A_ERROR_CODE,
  A2AError,
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  toJsonRpcError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { CrewfloorError, ErrorCode } from "@/lib/contract";
import { errorResponse, refusalFor } from "@/lib/http/error-response";
import type { Exchange } from "@/lib/http/exchange";
import type { Envelope } from "./read-call";

/** JSON-RPC's code for an error that the server defines. A2A has none of its own for a refusal. */
const REFUSED = -32000;

const MALFORMED: ErrorCode[] = ["invalid_request", "too_large"];
const SYSTEM_ERRORS: ErrorCode[] = ["internal", "unavailable", "rate_limited"];

export interface RpcFailure {
  body: object;
  init: ResponseInit;
}

function namedByA2a({ code, message, details }: CrewfloorError): A2AError | undefined {
  if (code === "not_found") return new TaskNotFoundError(message);
  if (details?.reason === "not_cancelable") return new TaskNotCancelableError(message);
  if (details?.reason === "task_ended") return new UnsupportedOperationError(message);
  return MALFORMED.includes(code) ? new RequestMalformedError(message) : undefined;
}

/** An error that A2A names travels with the status 200. Any other keeps the status and the headers that the API gives it. */
export function rpcFailure(id: Envelope["id"], thrown: unknown, exchange: Exchange): RpcFailure {
  const failure = (error: object, init: ResponseInit = {}): RpcFailure => ({
    body: { jsonrpc: "2.0", id, error },
    init,
  });
  if (thrown instanceof A2AError) return failure(toJsonRpcError(thrown));
  const refusal = refusalFor(thrown, exchange);
  const named = namedByA2a(refusal);
  if (named) return failure(toJsonRpcError(named));

  const { code, message, details = {} } = refusal;
  const { status, headers } = errorResponse(refusal, exchange);
  const info = {
    "@type": "type.googleapis.com/google.rpc.ErrorInfo",
    reason: code.toUpperCase(),
    domain: "crewfloor",
    metadata: Object.fromEntries(Object.entries(details).map(([name, value]) => [name, String(value)])),
  };
  const rpcCode = SYSTEM_ERRORS.includes(code) ? A2A_ERROR_CODE.INTERNAL_ERROR : REFUSED;
  return failure({ code: rpcCode, message, data: [info] }, { status, headers });
}
