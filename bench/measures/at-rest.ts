import { setTimeout as sleep } from "node:timers/promises";
import { elapsedMs, type Figure, megabytes, rounded, spread } from "../sampling";
import { DATABASES, type Stage } from "../stage";

const STARTS = 5;
const IDLE_MS = 20_000;

export async function* atRest(stage: Stage): AsyncGenerator<Figure> {
  for (const kind of DATABASES) {
    const contestant = await stage.start(kind);
    const { server } = contestant;
    const starts: number[] = [];
    for (let i = 0; i < STARTS; i++) {
      await server.stop();
      starts.push((await elapsedMs(() => server.start().then(() => server.client.getHealth()))) / 1000);
    }
    yield {
      measure: `Start to first answer, ${kind}`,
      value: spread(starts, " s"),
      detail: "on a database that exists",
    };

    // What a start leaves to be done, such as compiling and the first prune, is not idling.
    await sleep(IDLE_MS);
    const before = await contestant.footprint();
    await sleep(IDLE_MS);
    const after = await contestant.footprint();
    const percent = ((after.cpuBeforeMs - before.cpuAfterMs) / IDLE_MS) * 100;
    yield {
      measure: `Idle server, ${kind}`,
      value: `${rounded(percent)}% of a core`,
      detail: `${megabytes(after.rss)} resident`,
    };
    await stage.clear();
  }
}
