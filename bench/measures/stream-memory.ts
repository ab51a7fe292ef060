import { setTimeout as sleep } from "node:timers/promises";
import { type Figure, median, megabytes, rounded, spread } from "../sampling";
import type { Stage, Team } from "../stage";

const STREAMS = 1000;
const RECONNECTS = 5000;
const AT_ONCE = 20;
/** For the server to see the sockets close. */
const SETTLE_MS = 1000;

async function open(team: Team, count: number): Promise<() => void> {
  const closers: (() => void)[] = [];
  while (closers.length < count)
    closers.push(...(await Promise.all(Array.from({ length: AT_ONCE }, (_, i) => team.at(i).stream()))));
  return () => {
    for (const close of closers) close();
  };
}

async function reconnect(team: Team, count: number): Promise<void> {
  for (let done = 0; done < count; done += AT_ONCE) (await open(team, AT_ONCE))();
  await sleep(SETTLE_MS);
}

export async function* streamMemory(stage: Stage): AsyncGenerator<Figure> {
  const contestant = await stage.start("Postgres");
  const team = await contestant.team(AT_ONCE);
  await reconnect(team, STREAMS);

  const [live, resident]: [number[], number[]] = [[], []];
  for (let round = 0; round < 3; round++) {
    const before = await contestant.footprint();
    const close = await open(team, STREAMS);
    const during = await contestant.footprint();
    close();
    await sleep(SETTLE_MS);
    live.push((during.live - before.live) / STREAMS / 1000);
    resident.push((during.rss - before.rss) / STREAMS / 1000);
  }
  yield {
    measure: "Server memory for each of 1,000 open streams",
    value: spread(live, " KB"),
    detail: `heap and buffers after a collection; resident memory grew by ${rounded(Math.max(...resident))} KB a stream at most`,
    target: { wording: "at most 88 KB", met: median(live) <= 88 },
  };

  const before = await contestant.footprint();
  await reconnect(team, RECONNECTS);
  const after = await contestant.footprint();
  yield {
    measure: "Memory left by 5,000 stream reconnects",
    value: `${rounded((after.live - before.live) / 1e6)} MB`,
    detail: `heap and buffers ${megabytes(before.live)} before, ${megabytes(after.live)} after`,
  };
}
