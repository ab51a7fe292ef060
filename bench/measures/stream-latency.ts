import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Logger, run } from "graphile-worker";
import { compare, type Figure, median, spread } from "../sampling";
import { content, type Stage } from "../stage";

const MESSAGES = 150;
/** Lets each side finish with one message before the next is timed. */
const PAUSE_MS = 10;
const LOST_AFTER_MS = 30_000;
/** The timed rounds are too few for V8 to compile either side. */
const WARM_UP_MESSAGES = 2000;

export async function* streamLatency(stage: Stage): AsyncGenerator<Figure> {
  const arrivals = new EventEmitter();
  const latency =
    (send: () => Promise<unknown>, messages = MESSAGES, pauseMs = PAUSE_MS) =>
    async (): Promise<number> => {
      const samples: number[] = [];
      for (let i = 0; i < messages; i++) {
        const arrived = once(arrivals, "one", { signal: AbortSignal.timeout(LOST_AFTER_MS) });
        const start = performance.now();
        await Promise.all([send(), arrived.then(() => samples.push(performance.now() - start))]);
        await sleep(pauseMs);
      }
      return median(samples);
    };

  const worker = await run({
    connectionString: await stage.newDatabase(),
    noHandleSignals: true,
    logger: new Logger(() => () => {}),
    taskList: { bench: () => void arrivals.emit("one") },
  });
  const contestant = await stage.start("Postgres");
  const team = await contestant.team(2);
  const close = await team.at(1).stream(({ event }) => event === "agent_message" && arrivals.emit("one"));

  const send = (): Promise<unknown> => team.at(0).post("/messages", { to: team.handleAt(1), content: content() });
  const add = (): Promise<unknown> => worker.addJob("bench", { content: content() });
  for (const side of [send, add]) await latency(side, WARM_UP_MESSAGES, 0)();
  const { ours, theirs, ratios } = await compare(latency(send), latency(add));
  close();
  await worker.stop();
  yield {
    measure: "Send to arrival on a stream, to graphile-worker's add to start",
    value: spread(ratios, "×"),
    detail: `${spread(ours, " ms")} to ${spread(theirs, " ms")}; ${await contestant.memory()}`,
    target: { wording: "at most 2.42×", met: median(ratios) <= 2.42 },
  };
}
