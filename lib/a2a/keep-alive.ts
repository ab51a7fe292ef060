import type { Clock } from "@/lib/office/core/context";

/** Well within the minute after which a proxy gives up on a quiet answer. */
const QUIET_MS = 20_000;

/** What a promise gives, or nothing if it takes so long that the connection needs a sign of life. */
export function unlessQuiet<Value>(clock: Clock, promise: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(QUIET_MS, () => resolve(undefined));
    promise.then(resolve, reject).finally(cancel);
  });
}

/** A body that is made as fast as it is read, with `filler` written whenever it has had nothing to say for a while. */
export function keptAlive(clock: Clock, chunks: AsyncIterator<string>, filler: string): ReadableStream<Uint8Array> {
  let awaited: Promise<IteratorResult<string>> | undefined;
  let cancelled = false;
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller) {
      awaited ??= chunks.next();
      const next = await unlessQuiet(clock, awaited);
      if (next) awaited = undefined;
      if (cancelled) return;
      if (next?.done) controller.close();
      else controller.enqueue(Buffer.from(next?.value ?? filler));
    },
    cancel() {
      cancelled = true;
    },
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}
