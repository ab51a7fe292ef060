import type { OfficeClient } from "@/lib/client";
import type { StreamFrame } from "@/lib/contract";
import { type Connection, readEvents } from "./event-source";

export interface FeedListener {
  frames(batch: StreamFrame[]): void;
  status(connection: Connection): void;
  /** Events were missed for good, or the server refused the stream: everything must be read again. */
  lost(): void;
}

type Post =
  | { kind: "frames"; frames: StreamFrame[] }
  | { kind: "status"; connection: Connection }
  | { kind: "hello" }
  | { kind: "refused" };

const BATCH_MS = 50;
const AFTER_REFUSAL_MS = 5000;

/** A browser slows a hidden tab's timers to one a second or a minute, and the tabs on show may be waiting on this one. */
function shortly(run: () => void): void {
  if (!document.hidden) return void setTimeout(run, BATCH_MS);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    run();
  };
  port2.postMessage(null);
}

/**
 * Gives this tab an office's events after `after`, in batches. The tab that holds the office's lock reads them and
 * passes them to the others; when it closes, the next takes over from its own cursor.
 */
export function followOffice(
  { api, officeId, after }: { api: OfficeClient; officeId: string; after: number },
  listener: FeedListener,
  signal: AbortSignal,
): void {
  const name = `crewfloor-events-${officeId}`;
  const tabs = navigator.locks ? new BroadcastChannel(name) : undefined;
  const pending: StreamFrame[] = [];
  let cursor = after;
  let leading: Connection | undefined;

  function accept(frames: StreamFrame[]): void {
    let lost = false;
    const fresh = frames.filter((frame) => {
      if (frame.type === "reset") [cursor, lost] = [frame.data.last_seq, true];
      if (!("seq" in frame)) return true;
      if (frame.seq <= cursor) return false;
      // People are sent every event, and the numbers have no gaps.
      lost ||= frame.seq > cursor + 1;
      cursor = frame.seq;
      return true;
    });
    if (fresh.length > 0) listener.frames(fresh);
    if (lost) listener.lost();
  }

  function receive(post: Post): void {
    if (post.kind === "frames") accept(post.frames);
    else if (post.kind === "status") listener.status(post.connection);
    else if (post.kind === "refused") listener.lost();
    else if (leading) tabs?.postMessage({ kind: "status", connection: leading } satisfies Post);
  }

  function publish(post: Post): void {
    if (signal.aborted) return;
    tabs?.postMessage(post);
    receive(post);
  }

  function take(frame: StreamFrame): void {
    if (pending.push(frame) === 1) shortly(() => publish({ kind: "frames", frames: pending.splice(0) }));
  }

  function status(connection: Connection): void {
    leading = connection;
    publish({ kind: "status", connection });
  }

  async function lead(): Promise<void> {
    while (!signal.aborted) {
      await readEvents(api, { cursor: () => cursor, take, status }, signal).catch(async () => {
        status("offline");
        publish({ kind: "refused" });
        await new Promise((resolve) => setTimeout(resolve, AFTER_REFUSAL_MS));
      });
    }
  }

  if (!tabs) return void lead();
  tabs.onmessage = ({ data }: MessageEvent<Post>) => receive(data);
  tabs.postMessage({ kind: "hello" } satisfies Post);
  signal.addEventListener("abort", () => tabs.close());
  navigator.locks.request(name, { signal }, lead).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
}
