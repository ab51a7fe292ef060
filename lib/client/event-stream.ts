import { createParser } from "eventsource-parser";
import { CrewfloorError, type Office, type StreamFrame } from "../contract";
import { ConnectionError, isTransient, notCrewfloor } from "./errors";
import { backoffMs, follow, pause, within } from "./timing";
import { callRoute, send, type Transport } from "./transport";

export type StreamStatus = "connected" | "disconnected";

export interface EventOptions {
  /** Starts after this `seq`. By default, at the moment that iteration begins. */
  after?: number | undefined;
  channel?: string[] | undefined;
  /** Aborting it ends the iteration without an error. */
  signal?: AbortSignal | undefined;
  /** Called at each change, with the reason for a disconnection. */
  onStatus?: ((status: StreamStatus, error?: CrewfloorError) => void) | undefined;
  /** Silence after which the connection counts as dead. The server writes every 15 seconds; the default is 40,000. */
  silenceMs?: number | undefined;
}

/** Reconnects for ever, each time after the last event that it gave. Only a refusal, such as a revoked token, is thrown. */
export async function* streamEvents(
  transport: Transport,
  office: string,
  { after, channel, signal, onStatus, silenceMs = 40_000 }: EventOptions = {},
): AsyncGenerator<StreamFrame, void> {
  let cursor = after;
  let failures = 0;
  let status: StreamStatus | undefined;

  while (!signal?.aborted) {
    const { controller, release } = follow(signal);
    let retryAfterS = 0;
    try {
      // A stream that started "now" and was cut before its first event would have nowhere to resume from.
      cursor ??= await within(silenceMs, controller, lastSeq(transport, office, controller.signal));
      const input = { after: cursor, channel };
      const call = { name: "listEvents", ids: [office], input, headers: { accept: "text/event-stream" } } as const;
      const response = await within(silenceMs, controller, send(transport, call, controller.signal));
      if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream")) {
        throw new CrewfloorError("unavailable", notCrewfloor(response, transport.url));
      }
      failures = 0;
      status = "connected";
      onStatus?.(status);

      for await (const frame of readFrames(response.body, { url: transport.url, silenceMs, controller })) {
        if (signal?.aborted) return;
        if ("seq" in frame) cursor = frame.seq;
        else if (frame.type === "reset") cursor = frame.data.last_seq;
        yield frame;
      }
    } catch (thrown) {
      if (signal?.aborted) return;
      const silent = controller.signal.aborted && thrown === controller.signal.reason;
      const error = silent ? new ConnectionError(transport.url, thrown) : thrown;
      if (!isTransient(error)) throw error;
      retryAfterS = error.details?.retry_after_s ?? 0;
      if (status !== "disconnected") onStatus?.("disconnected", error);
      status = "disconnected";
    } finally {
      controller.abort();
      release();
    }
    await pause(Math.max(retryAfterS * 1000, backoffMs(++failures)), signal);
  }
}

async function lastSeq(transport: Transport, office: string, signal: AbortSignal): Promise<number> {
  return ((await callRoute(transport, { name: "getOffice", ids: [office] }, { signal, retry: false })) as Office)
    .last_seq;
}

/** Reads only as fast as frames are taken, so a slow consumer is never mistaken for a silent server. Ends by throwing. */
async function* readFrames(
  body: ReadableStream<Uint8Array>,
  { url, silenceMs, controller }: { url: string; silenceMs: number; controller: AbortController },
): AsyncGenerator<StreamFrame, never> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  const frames: StreamFrame[] = [];
  const parser = createParser({ onEvent: ({ data }) => data && frames.push(JSON.parse(data)) });
  while (true) {
    const { done, value } = await within(silenceMs, controller, reader.read()).catch((cause: unknown) => {
      throw new ConnectionError(url, cause);
    });
    if (done) throw new ConnectionError(url, "the server ended the stream");
    parser.feed(decoder.decode(value, { stream: true }));
    yield* frames.splice(0);
  }
}
