import { createParser } from "eventsource-parser";
import type { StreamFrame } from "@/lib/contract";
import { until } from "../services/daemon";

/** One connection, which never reconnects. */
export interface TestStream {
  /** Everything received so far. */
  frames: StreamFrame[];
  /** Waits for the next frame of a type, after the one that this last returned. */
  next<Type extends StreamFrame["type"]>(type: Type): Promise<Extract<StreamFrame, { type: Type }>>;
  /** Resolves when the connection is over, whoever ended it. */
  ended: Promise<void>;
  close(): Promise<void>;
}

export async function readStream(response: Response): Promise<TestStream> {
  if (!response.ok || !response.body) throw new Error(`No stream: ${response.status} ${await response.text()}`);
  const frames: StreamFrame[] = [];
  const parser = createParser({ onEvent: ({ data }) => frames.push(JSON.parse(data)) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let over = false;
  let position = 0;

  async function read(): Promise<void> {
    for (let next = await reader.read(); !next.done; next = await reader.read()) parser.feed(next.value);
  }
  const finish = (): void => {
    over = true;
  };
  const ended = read().then(finish, finish);

  return {
    frames,
    ended,
    close: () => reader.cancel().then(() => ended, finish),
    async next(type) {
      const find = (): number => frames.findIndex((frame, i) => i >= position && frame.type === type);
      await until(`a ${type} frame arrives`, () => over || find() >= 0);
      if (find() < 0) throw new Error(`The stream ended with no ${type} frame.`);
      position = find() + 1;
      return frames[position - 1] as never;
    },
  };
}
