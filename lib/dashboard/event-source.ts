import { isTransient, type OfficeClient } from "@/lib/client";
import { LIMITS, type StreamFrame } from "@/lib/contract";

export type Connection = "connecting" | "live" | "offline";

export interface EventSink {
  /** The last `seq` taken. */
  cursor(): number;
  take(frame: StreamFrame): void;
  status(connection: Connection): void;
}

/** A browser opens six connections to a server, over all its tabs. Streams may hold this many; the rest is for calls. */
const STREAM_SLOTS = 3;
const POLL_MS = 2000;

/** Reads an office's events until `signal` aborts: from a stream when a connection can be spared, else by polling. */
export async function readEvents(api: OfficeClient, sink: EventSink, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const streamed = await withStreamSlot(signal, (held) => stream(api, sink, held));
    if (!streamed) await poll(api, sink, signal);
  }
}

async function withStreamSlot(signal: AbortSignal, run: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
  if (navigator.locks) {
    for (let slot = 0; slot < STREAM_SLOTS; slot++) {
      const ran = await navigator.locks.request(`crewfloor-stream-${slot}`, { ifAvailable: true }, async (lock) => {
        if (lock) await run(signal);
        return lock !== null;
      });
      if (ran) return true;
    }
    return false;
  }
  // Pages served over plain HTTP have no locks, so tabs cannot agree: only a visible one streams.
  if (document.hidden) return false;
  const hidden = new AbortController();
  document.addEventListener("visibilitychange", () => hidden.abort(), { once: true, signal });
  await run(AbortSignal.any([signal, hidden.signal]));
  return true;
}

async function stream(api: OfficeClient, sink: EventSink, signal: AbortSignal): Promise<void> {
  const onStatus = (status: string): void => sink.status(status === "connected" ? "live" : "offline");
  for await (const frame of api.events({ after: sink.cursor(), signal, onStatus })) sink.take(frame);
}

async function poll(api: OfficeClient, sink: EventSink, signal: AbortSignal): Promise<void> {
  try {
    for await (const event of api.listEvents({ after: sink.cursor(), limit: LIMITS.page }, { signal })) {
      sink.take(event);
    }
    sink.status("live");
  } catch (error) {
    if (signal.aborted) return;
    if (!isTransient(error)) throw error;
    sink.status("offline");
  }
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
