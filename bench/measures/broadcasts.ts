import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@/test/services/daemon";
import { type Figure, median, requireCount, rounded } from "../sampling";
import { type Contestant, content, DATABASES, type Stage, type Team } from "../stage";

const AGENTS = 8;
const SECONDS = 60;
const WARM_UP_SECONDS = 10;
/** A backlog that grows shows as a last tenth that is later than the first by more than this. */
const DRIFT_MS = 250;

/** Sends on schedule, however slowly the server answers. Each message carries the moment at which it was due. */
async function broadcast(team: Team, seconds: number, perSecond: number, batch: number): Promise<void> {
  const start = performance.now();
  const calls: Promise<unknown>[] = [];
  for (let i = 0; i < (seconds * perSecond) / batch; i++) {
    const due = start + (i * batch * 1000) / perSecond;
    if (due > performance.now()) await sleep(due - performance.now());
    const message = (): object => ({ content: content(), data: due });
    const body = batch === 1 ? message() : { messages: Array.from({ length: batch }, message) };
    // A refusal shows as messages that never arrive.
    calls.push(
      team
        .at(i)
        .post(batch === 1 ? "/messages" : "/messages/batch", body)
        .catch(console.error),
    );
  }
  await Promise.all(calls);
}

async function sustain(
  contestant: Contestant,
  perSecond: number,
  batch: number,
): Promise<Pick<Figure, "value" | "detail"> & { met: boolean }> {
  const team = await contestant.team(AGENTS);
  await broadcast(team, WARM_UP_SECONDS, perSecond, batch);

  const delays: number[] = [];
  const streams = await Promise.all(
    team.agents.map(async (_, i) => {
      const seen = new Set<number>();
      const close = await team.at(i).stream(({ event, data }) => {
        if (event !== "agent_broadcast") return;
        const { seq, data: message } = JSON.parse(data);
        seen.add(seq);
        delays.push(performance.now() - message.data);
      });
      return { seen, close };
    }),
  );
  await broadcast(team, SECONDS, perSecond, batch);
  const expected = SECONDS * perSecond * AGENTS;
  await until("every broadcast has arrived", () => delays.length >= expected, 30_000).catch(() => {});
  for (const { close } of streams) close();

  const arrived = streams.reduce((sum, { seen }) => sum + seen.size, 0);
  requireCount("Broadcasts that arrived twice", delays.length - arrived, 0);
  const [first, last] = [median(delays.slice(0, expected / 10)), median(delays.slice(-expected / 10))];
  return {
    value: `${expected - arrived} of ${expected.toLocaleString("en-US")} arrivals lost`,
    detail: `median delay ${rounded(first)} ms in the first tenth, ${rounded(last)} ms in the last; ${await contestant.memory()}`,
    met: arrived === expected && last < first + DRIFT_MS,
  };
}

export async function* broadcasts(stage: Stage): AsyncGenerator<Figure> {
  for (const kind of DATABASES) {
    const contestant = await stage.start(kind);
    const { met, ...single } = await sustain(contestant, 100, 1);
    yield {
      measure: `100 broadcasts a second to 8 streams, ${kind}`,
      ...single,
      target: { wording: "none lost, no growing backlog", met },
    };
    const { met: _, ...batched } = await sustain(contestant, 1000, 100);
    yield { measure: `1,000 broadcasts a second in batches of 100, ${kind}`, ...batched };
    await stage.clear();
  }
}
