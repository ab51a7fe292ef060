import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { contract } from "@/lib/contract";
import { refusalFor } from "./error-response";
import type { EventStream } from "./event-stream";
import { currentExchange } from "./exchange";
import { openStream } from "./open-stream";
import { route } from "./route";

export const STREAM_HEADERS = {
  "Content-Type": "text/event-stream; charset=utf-8",
  // Without these, compression and nginx hold events back until a buffer fills.
  "Cache-Control": "no-store, no-transform",
  "X-Accel-Buffering": "no",
};

export function wantsStream({ method, headers }: IncomingMessage, pattern: string): boolean {
  return (
    pattern === contract.listEvents.path && method === "GET" && /\btext\/event-stream\b/i.test(headers.accept ?? "")
  );
}

/** Takes the call through the same wrapper as every route, and sends its headers, or else its whole refusal. */
async function admit(incoming: IncomingMessage, response: ServerResponse): Promise<EventStream | undefined> {
  let stream: EventStream | undefined;
  const handle = route(contract.listEvents, async (input) => {
    stream = await openStream(input);
    return new Response(null, { headers: STREAM_HEADERS });
  });
  const headers = incoming.headers as Record<string, string>;
  const answer = await handle(new Request(`http://server${incoming.url}`, { headers }));
  response.setHeaders(answer.headers).writeHead(answer.status);
  if (!stream) response.end(await answer.text());
  return stream;
}

/**
 * Answers with an event stream, written straight to the connection. Next would keep its own state for the request, and
 * a chain of web streams, for as long as the stream is open, which is several times all else that a stream holds.
 */
export async function serveStream(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const exchange = currentExchange();
  const { signal } = exchange;
  // While a body lies unread, Node does not see the caller leave.
  const stream = await admit(incoming.resume(), response);
  if (!stream) return;
  try {
    for await (const chunk of stream.chunks()) if (!response.write(chunk)) await once(response, "drain", { signal });
  } catch (error) {
    // The status has been sent, so a failure can only end the stream. Reconnecting gets the reason.
    if (!signal.aborted) refusalFor(error, exchange);
  } finally {
    stream.onClose();
    response.end();
  }
}
