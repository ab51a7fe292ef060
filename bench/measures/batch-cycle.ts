import PgBoss from "pg-boss";
import type { AckResult, Claims } from "@/lib/contract";
import { query } from "@/test/services/postgres";
import { callsPerSecond, compare, type Figure, median, requireCount, spread } from "../sampling";
import { content, type Stage, type Team } from "../stage";

const BATCH = 100;
const SECONDS = 3;

/** Claims and acknowledges exactly `count` of an agent's messages. */
export async function drain(team: Team, agent: number, count: number): Promise<void> {
  const { data } = await team.at(agent).post<Claims>("/agents/me/inbox/claim", { limit: count });
  const { acked } = await team
    .at(agent)
    .post<AckResult>("/deliveries/ack", { items: data.map(({ id, lease }) => ({ id, lease })) });
  requireCount("Messages acknowledged", acked.length, count);
}

export async function* batchCycle(stage: Stage): AsyncGenerator<Figure> {
  const theirDatabase = await stage.newDatabase();
  const boss = await new PgBoss(theirDatabase).start();
  await boss.createQueue("bench");
  const jobs = Array.from({ length: BATCH }, () => ({ name: "bench", data: { content: content() } }));
  const theirCycle = async (): Promise<void> => {
    await boss.insert(jobs);
    const fetched = await boss.fetch("bench", { batchSize: BATCH });
    await boss.complete(
      "bench",
      fetched.map(({ id }) => id),
    );
    requireCount("Jobs fetched", fetched.length, BATCH);
  };

  const ourDatabase = await stage.newDatabase();
  const contestant = await stage.startOn(ourDatabase);
  const team = await contestant.team(2);
  const messages = Array.from({ length: BATCH }, () => ({ to: team.handleAt(1), content: content() }));
  const ourCycle = async (): Promise<void> => {
    await team.at(0).post("/messages/batch", { messages });
    await drain(team, 1, BATCH);
  };

  // Until its table has been analysed pg-boss runs at half its speed, and autovacuum may not come in time.
  const rate = (cycle: () => Promise<void>, url: string) => async (): Promise<number> => {
    await query(url, "vacuum analyze");
    return BATCH * (await callsPerSecond(1, SECONDS, cycle));
  };
  const { ours, theirs, ratios } = await compare(rate(ourCycle, ourDatabase), rate(theirCycle, theirDatabase));
  await boss.stop({ graceful: false });
  const unfinished = await query(
    theirDatabase,
    "select id from pgboss.job where name = 'bench' and state <> 'completed'",
  );
  requireCount("Jobs left unfinished", unfinished.length, 0);
  yield {
    measure: "Batch send, claim and ack to pg-boss's insert, fetch and complete",
    value: spread(ratios, "×"),
    detail: `${spread(ours, "/s")} to ${spread(theirs, "/s")}; ${await contestant.memory()}`,
    target: { wording: "at least 0.207×", met: median(ratios) >= 0.207 },
  };
}
