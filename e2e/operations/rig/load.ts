import { createClient } from "@/lib/client";
import { until } from "@/test/services/daemon";
import { expect } from "../../fixtures";

const WRITERS = 4;

export interface Load {
  /** Waits until this many more messages have been acknowledged, and the stream has shown them. */
  progress(count: number): Promise<void>;
  /** Stops the writers, and compares what they were told with the database and the stream. Returns how many they sent. */
  verify(): Promise<number>;
  abandon(): void;
}

/** Writers that retry each message under one idempotency key until it is acknowledged, and a stream that resumes. */
export async function startLoad(url: string, token: string): Promise<Load> {
  const client = createClient({ url, token, retry: { attempts: 1000 } });
  const office = client.office((await client.createOffice({ name: `Load ${crypto.randomUUID().slice(0, 8)}` })).slug);
  await office.createAgent({ handle: "sink" });

  const acknowledged = new Map<string, string>();
  const streamed = { seqs: [] as number[], messages: [] as [string, string][] };
  const abandoned = new AbortController();
  const { signal } = abandoned;
  let writing = true;
  let failure: unknown;

  async function write(writer: number): Promise<void> {
    for (let n = 0; writing; n++) {
      const content = `${writer}-${n}`;
      const { id } = await office.sendMessage({ to: "sink", content }, { idempotencyKey: content, signal });
      acknowledged.set(content, id);
    }
  }
  async function read(): Promise<void> {
    for await (const frame of office.events({ after: 0, signal })) {
      if ("seq" in frame) streamed.seqs.push(frame.seq);
      if (frame.type === "agent_message") streamed.messages.push([frame.data.content, frame.data.id]);
    }
  }
  const note = (error: unknown): void => {
    failure ??= error;
  };
  const writers = Array.from({ length: WRITERS }, (_, writer) => write(writer).catch(note));
  void read().catch(note);

  const untilHealthy = (what: string, holds: () => boolean): Promise<void> =>
    until(what, () => {
      if (failure) throw failure;
      return holds();
    });

  return {
    abandon: () => abandoned.abort(),
    progress(count) {
      const target = acknowledged.size + count;
      return untilHealthy("the load moves on", () => Math.min(acknowledged.size, streamed.messages.length) >= target);
    },
    async verify() {
      writing = false;
      await Promise.all(writers);
      const { last_seq } = await office.getOffice();
      await untilHealthy("the stream has caught up", () => (streamed.seqs.at(-1) ?? 0) >= last_seq);
      abandoned.abort();

      const stored: [string, string][] = [];
      for await (const { content, id } of office.listMessages({ order: "asc", limit: 500 })) stored.push([content, id]);
      expect(stored.toSorted()).toEqual([...acknowledged].sort());
      expect(streamed.messages).toEqual(stored);
      expect(streamed.seqs).toEqual(Array.from({ length: last_seq }, (_, i) => i + 1));
      return stored.length;
    },
  };
}
