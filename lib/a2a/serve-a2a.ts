import { formatSSEErrorEvent, formatSSEEvent } from "@a2a-js/sdk";
import { JsonRpcTransportHandler, ServerCallContext } from "@a2a-js/sdk/server";
import { errorResponse } from "@/lib/http/error-response";
import { currentExchange } from "@/lib/http/exchange";
import { readBytes } from "@/lib/http/read-body";
import { STREAM_HEADERS } from "@/lib/http/serve-stream";
import { identifyPeer, type PeerCall, placeCall } from "./caller";
import { keptAlive, unlessQuiet } from "./keep-alive";
import { type Envelope, readEnvelope, readRpcParams, requireVersion } from "./read-call";
import { requestHandler } from "./request-handler";
import { type RpcFailure, rpcFailure } from "./rpc-error";

/** Stateless: a task is a request in the database, so any instance may take any call about it. */
export async function serveA2a(request: Request): Promise<Response> {
  const exchange = currentExchange();
  try {
    const identity = await identifyPeer(request, exchange);
    // Before entering, so that a slow upload cannot carry a token past its revocation.
    const bytes = await readBytes(request);
    return await answer(await placeCall(request, exchange, identity, { orRemoved: true }), bytes);
  } catch (error) {
    return errorResponse(error, exchange);
  }
}

async function answer(call: PeerCall, bytes: Uint8Array): Promise<Response> {
  const { clock } = call.ctx;
  let id: Envelope["id"] = null;
  const failure = (error: unknown): RpcFailure => rpcFailure(id, error, call.exchange);
  try {
    const envelope = readEnvelope(bytes);
    id = envelope.id;
    requireVersion(call.request);
    const dispatched = dispatch(call, envelope);
    const result = await unlessQuiet(clock, dispatched);
    if (!result) {
      // A blocking send lasts as long as the work. JSON may begin with white space, which keeps the connection open.
      const late = dispatched.catch((error: unknown) => failure(error).body);
      const headers = { ...STREAM_HEADERS, "Content-Type": "application/json" };
      return new Response(keptAlive(clock, lateJson(late), "\n"), { headers });
    }
    if (!(Symbol.asyncIterator in result)) return Response.json(result);

    // What fails before the first event is answered as any other call is.
    const events = result as AsyncGenerator<object>;
    const first = await events.next();
    return new Response(keptAlive(clock, frames(first.value, events, failure), ":\n\n"), { headers: STREAM_HEADERS });
  } catch (error) {
    const { body, init } = failure(error);
    return Response.json(body, init);
  }
}

/** The SDK's transport would send the text of whatever is thrown, a failed statement's included. So it is thrown on. */
async function dispatch(call: PeerCall, envelope: Envelope): Promise<object> {
  const thrown: unknown[] = [];
  const transport = new JsonRpcTransportHandler(requestHandler(call, (error) => thrown.push(error)));
  const result = await transport.handle({ ...envelope, params: readRpcParams(envelope) }, new ServerCallContext());
  if (thrown.length > 0) throw thrown[0];
  return result;
}

async function* lateJson(body: Promise<object>): AsyncGenerator<string> {
  yield "\n";
  yield JSON.stringify(await body);
}

async function* frames(
  first: object,
  rest: AsyncIterable<object>,
  failure: (error: unknown) => RpcFailure,
): AsyncGenerator<string> {
  yield formatSSEEvent(first);
  try {
    for await (const event of rest) yield formatSSEEvent(event);
  } catch (error) {
    yield formatSSEErrorEvent(failure(error).body);
  }
}
