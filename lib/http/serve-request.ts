import { randomBytes, randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { endpoint } from "@/lib/connection/proof";
import { CrewfloorError } from "@/lib/contract";
import type { Runtime } from "@/lib/runtime/runtime";
import { callerAddress } from "./caller-address";
import { checkCaller } from "./check-caller";
import { errorResponse } from "./error-response";
import { withExchange } from "./exchange";
import { findRoute } from "./route-table";
import { API_HEADERS, pageHeaders } from "./security-headers";
import { serveStream, wantsStream } from "./serve-stream";

/** What answers a request that has passed the checks. `route` is its pattern, or "page" outside the API. */
export interface App {
  dev: boolean;
  handle(request: IncomingMessage, response: ServerResponse, route: string): Promise<void>;
}

/** A given reason spares each request the stack trace of a new `AbortError`. */
const OVER = new Error("The response is over.");

function setHeaders(response: ServerResponse, headers: Record<string, string>): void {
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
}

/** A proxy's id is kept, so that one search finds a request in both logs. */
function requestIdOf({ headers }: IncomingMessage): string {
  const given = String(headers["x-request-id"] ?? "");
  return /^[\w-]{8,36}$/.test(given) ? given : randomUUID();
}

/** Returns the route's pattern, which unlike the path holds nothing that a caller wrote, and so is safe to log. */
function prepare(app: App, request: IncomingMessage, response: ServerResponse): string {
  if (!request.url?.startsWith("/"))
    throw new CrewfloorError("invalid_request", "The request's path must start with /.");
  const { pathname, search } = new URL(`http://server${request.url}`);
  if (/^\/+api(\/|$)/.test(pathname)) {
    const path = pathname.replace(/^\/+/, "/").replace(/\/$/, "");
    request.url = path + search;
    response.setHeader("Cache-Control", "no-store, no-transform");
    return findRoute(request.method ?? "", path);
  }
  const nonce = randomBytes(16).toString("base64");
  const headers = pageHeaders(nonce, app.dev);
  setHeaders(response, headers);
  // Next finds the nonce for its own scripts in the request's policy.
  Object.assign(request.headers, { "content-security-policy": headers["Content-Security-Policy"], "x-nonce": nonce });
  return "page";
}

/** Everything that happens to a request before and after Next: checks, headers, its log line and its timing. */
export async function serveRequest(
  runtime: Runtime,
  app: App,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const startedAt = performance.now();
  const requestId = requestIdOf(request);
  const over = new AbortController();
  let route = "unknown";
  runtime.onCall();

  // Piping a body adds nearly the ten listeners at which Node suspects a leak.
  response.setMaxListeners(20).once("close", () => {
    over.abort(OVER);
    const ms = performance.now() - startedAt;
    // 499 is nginx's word for a caller that left before the answer.
    const labels = { method: request.method ?? "", route, status: response.headersSent ? response.statusCode : 499 };
    runtime.metrics.observeRequest(labels, ms / 1000);
    runtime.log[labels.status >= 500 ? "warn" : "debug"](
      { request_id: requestId, ...labels, ms: Math.round(ms) },
      "request",
    );
  });
  setHeaders(response, { ...API_HEADERS, "X-Request-Id": requestId });

  try {
    route = prepare(app, request, response);
    // A load balancer's probe names the instance as it pleases, and learns nothing.
    const publicUrl = route.startsWith("/api/health") ? "" : checkCaller(request.headers, runtime.config);
    const hangUp = (): void => void response.destroy();
    const address = callerAddress(request, runtime.config.trustedProxies);
    const localEndpoint = endpoint(request.socket.localAddress, request.socket.localPort);
    await withExchange(
      { runtime, requestId, publicUrl, localEndpoint, callerAddress: address, signal: over.signal, hangUp },
      () => (wantsStream(request, route) ? serveStream(request, response) : app.handle(request, response, route)),
    );
  } catch (error) {
    if (over.signal.aborted) return;
    const refusal = errorResponse(error, { runtime, requestId });
    if (response.headersSent) return void response.destroy();
    response.writeHead(refusal.status, Object.fromEntries(refusal.headers)).end(await refusal.text());
  }
}
