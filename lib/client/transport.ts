import { fetchFor } from "#fetch-for";
import { CrewfloorError, isCrewfloorError, ROUTE_OUTLINES, type RouteName, type RouteOutline } from "../contract";
import { ConnectionError, errorOf, isTransient, notCrewfloor } from "./errors";
import { backoffMs, follow, pause, within } from "./timing";

/** An upload is given as much longer as it would take at this speed. */
const SLOW_UPLOAD_BYTES_PER_S = 100_000;

export interface RetryPolicy {
  /** Tries in all. The default, 10, spans about 25 seconds: enough for a server to restart. */
  attempts?: number;
  /** A `Retry-After` longer than this is thrown, not waited out. 60 by default. */
  maxRetryAfterS?: number;
}

export interface ClientOptions {
  /** The server's address. In a browser it defaults to the page's origin. */
  url?: string | undefined;
  /** Leave it out for calls that need no credential, or if `fetch` adds one. */
  token?: string | undefined;
  retry?: RetryPolicy | false | undefined;
  /** How long one try may go unanswered, beyond its `wait_s`. 60,000 by default. */
  timeoutMs?: number | undefined;
  /** Replaces the client's own, which in Node sends a token only to a server that has shown that it knows it. */
  fetch?: typeof fetch | undefined;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** Give your own to make a call safe to repeat after your process restarts. */
  idempotencyKey?: string | undefined;
  retry?: RetryPolicy | false | undefined;
}

export interface Transport extends ClientOptions {
  url: string;
}

/** What an upload may be. A stream may not, since a retry has to send it again. */
export type Bytes = Uint8Array | Blob | string;

export interface RouteCall {
  name: RouteName;
  ids: readonly (string | number)[];
  input?: object | undefined;
  bytes?: Blob | undefined;
  headers?: Record<string, string>;
}

export function createTransport(options: ClientOptions): Transport {
  const given = options.url || (globalThis as { location?: { origin: string } }).location?.origin;
  if (!given || !/^https?:\/\/[^\s/?#@]+(\/[^\s?#]*)?$/i.test(given)) {
    throw new CrewfloorError(
      "invalid_request",
      `The server's address must look like http://127.0.0.1:4100, not ${JSON.stringify(given ?? "")}.`,
    );
  }
  const token = options.token?.trim();
  if (token && /[^\x20-\x7e]/.test(token)) {
    throw new CrewfloorError("unauthenticated", "The token holds characters that no token has; copy it again.");
  }
  return { ...options, url: given.replace(/\/+$/, ""), token };
}

/** Makes a call, and tries again for as long as that is both safe and worthwhile. */
export async function callRoute(transport: Transport, call: RouteCall, options: CallOptions = {}): Promise<unknown> {
  const spec = ROUTE_OUTLINES[call.name];
  const policy = options.retry ?? transport.retry ?? {};
  const { attempts = 10, maxRetryAfterS = 60 } = policy || { attempts: 1 };
  const repeatable = spec.method === "GET" || spec.method === "PUT" || spec.idempotent || spec.repeatable;
  const headers = spec.idempotent && { "idempotency-key": options.idempotencyKey ?? randomKey() };

  for (let attempt = 1; ; attempt++) {
    try {
      return await tryOnce(transport, { ...call, ...(headers && { headers }) }, options.signal);
    } catch (error) {
      if (!isTransient(error) || error.code === "internal" || attempt >= attempts) throw error;
      const changedNothing = error.code === "rate_limited" || (error instanceof ConnectionError && error.neverSent);
      const retryAfterS = error.details?.retry_after_s ?? 0;
      if (!(repeatable || changedNothing) || retryAfterS > maxRetryAfterS) throw error;
      await pause(Math.max(retryAfterS * 1000, backoffMs(attempt)), options.signal);
    }
  }
}

async function tryOnce(transport: Transport, call: RouteCall, signal: AbortSignal | undefined): Promise<unknown> {
  const spec = ROUTE_OUTLINES[call.name];
  // A download outlasts this function, so only the caller's signal can govern it.
  if (!spec.response) return send(transport, call, signal);

  const { controller, release } = follow(signal);
  const waitS = Number((call.input as { wait_s?: number } | undefined)?.wait_s) || 0;
  const sendingS = (call.bytes?.size ?? 0) / SLOW_UPLOAD_BYTES_PER_S;
  const exchange = async (): Promise<unknown> => {
    const response = await send(transport, call, controller.signal);
    if (response.status === 204) return null;
    const text = await response.text().catch((cause: unknown) => {
      throw new ConnectionError(transport.url, cause);
    });
    try {
      return JSON.parse(text);
    } catch {
      // Under `Connection: close`, fetch takes a cut for the end of the body.
      if (response.headers.get("content-type")?.startsWith("application/json")) {
        throw new ConnectionError(transport.url, "the answer was cut short");
      }
      throw new CrewfloorError("not_found", notCrewfloor(response, transport.url));
    }
  };
  try {
    return await within((transport.timeoutMs ?? 60_000) + (waitS + sendingS) * 1000, controller, exchange());
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    release();
  }
}

/** One request. Anything but success is thrown. */
export async function send(transport: Transport, call: RouteCall, signal: AbortSignal | undefined): Promise<Response> {
  const spec = ROUTE_OUTLINES[call.name];
  const url = transport.url + pathOf(spec, call.ids) + (spec.query ? queryOf(call.input) : "");
  // A probe needs no token, and must not wait for a proof that needs the database.
  const token = spec.path.startsWith(ROUTE_OUTLINES.getHealth.path) ? undefined : transport.token;
  const init: RequestInit = {
    method: spec.method,
    headers: new Headers({
      ...(token && { authorization: `Bearer ${token}` }),
      ...(spec.body && { "content-type": "application/json" }),
      ...call.headers,
    }),
    body: spec.body ? JSON.stringify(call.input ?? {}) : (call.bytes ?? null),
    // Following a redirect would turn a POST into a GET, and report a message as sent that never was.
    redirect: "manual",
    signal: signal ?? null,
  };
  const response = await (transport.fetch ?? fetchFor(transport.url))(url, init).catch((cause: unknown) => {
    throw isCrewfloorError(cause) ? cause : new ConnectionError(transport.url, cause);
  });
  if (!response.ok) throw await errorOf(response, transport.url);
  return response;
}

function pathOf(spec: RouteOutline, ids: RouteCall["ids"]): string {
  let next = 0;
  return spec.path.replace(/:(\w+)/g, (_: string, name: string): string => {
    const id = ids[next++];
    if (name === "jobId" && Number.isInteger(id)) return String(id);
    // A URL drops these segments, and the call would land on another route.
    if (typeof id !== "string" || /^\.{0,2}$/.test(id)) {
      throw new CrewfloorError("invalid_request", `${JSON.stringify(id)} cannot be the ${name} of ${spec.path}.`);
    }
    return encodeURIComponent(id.toWellFormed());
  });
}

function queryOf(input: object = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(input)) {
    for (const item of [value].flat()) if (item !== undefined && item !== null) query.append(name, String(item));
  }
  const text = query.toString();
  return text && `?${text}`;
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("-");
}
