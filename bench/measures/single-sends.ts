import { Caller } from "../caller";
import { callsPerSecond, compare, type Figure, median, requireCount, spread } from "../sampling";
import { content, DATABASES, type Stage, type Team } from "../stage";

const CALLERS = 32;
const SECONDS = 3;

/** Each caller is an agent of its own, and writes to the next. */
function sender(team: Team, callerAt: (index: number) => Caller): { rate(): Promise<number>; sent(): number } {
  let sent = 0;
  const send = (i: number): Promise<unknown> => {
    sent += 1;
    return callerAt(i).post("/messages", { to: team.handleAt(i + 1), content: content() });
  };
  return { rate: () => callsPerSecond(CALLERS, SECONDS, send), sent: () => sent };
}

async function requireArrived({ lead }: Team, sent: number): Promise<void> {
  const { data } = await lead.listAgents({ limit: 500 });
  requireCount(
    "Messages in the inboxes",
    data.reduce((sum, agent) => sum + agent.queued_count, 0),
    sent,
  );
}

export async function* singleSends(stage: Stage): AsyncGenerator<Figure> {
  for (const kind of DATABASES) {
    const contestant = await stage.start(kind);
    const team = await contestant.team(CALLERS);
    const { rate, sent } = sender(team, team.at);
    const anyone = new Caller(contestant.server.url);
    const { ours, theirs, ratios } = await compare(rate, () =>
      callsPerSecond(CALLERS, SECONDS, () => anyone.get("/api/health/live")),
    );
    await requireArrived(team, sent());
    yield {
      measure: `Single sends to an empty route, ${kind}`,
      value: spread(ratios, "×"),
      detail: `${spread(ours, "/s")} to ${spread(theirs, "/s")}; ${await contestant.memory()}`,
      target: { wording: "at least 0.35×", met: median(ratios) >= 0.35 },
    };
    await stage.clear();
  }
}

export async function* twoInstances(stage: Stage): AsyncGenerator<Figure> {
  const first = await stage.start("Postgres");
  const second = await stage.beside(first);
  const team = await first.team(CALLERS);
  const one = sender(team, team.at);
  const two = sender(team, (i) =>
    i % 2 === 0 ? team.at(i) : new Caller(second.server.url + team.path, team.at(i).token),
  );
  const { ours, theirs, ratios } = await compare(two.rate, one.rate);
  await requireArrived(team, one.sent() + two.sent());
  yield {
    measure: "Single sends, two instances to one",
    value: spread(ratios, "×"),
    detail: `${spread(ours, "/s")} to ${spread(theirs, "/s")}; each ${await second.memory()}`,
  };
}
