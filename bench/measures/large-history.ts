import { setTimeout as sleep } from "node:timers/promises";
import type { AgentMessages, Claims, Message, MessageList } from "@/lib/contract";
import { query } from "@/test/services/postgres";
import { compare, elapsedMs, type Figure, median, medianMs, requireCount, spread } from "../sampling";
import { type Contestant, content, DATABASES, type Stage, type Team } from "../stage";
import { drain } from "./batch-cycle";
import { untilIndexed } from "./search";

const SIZES = { PGlite: [50_000, 5000], Postgres: [1_000_000, 100_000] } as const;
/** On Postgres, this many go through the API, and the rest are copies of them. */
const SEEDED = 5000;
const BATCH = 500;
const UNREAD = 500;
const PAGE = 50;
const REPLIES = 10;
const TIMES = 25;
/** The server analyses PGlite's tables once a minute. On Postgres the benchmark does, in place of autovacuum. */
const UPKEEP_MS = 70_000;

interface History {
  contestant: Contestant;
  team: Team;
  /** The oldest message, which has replies. */
  threadId: string;
}

function sendTo(team: Team, recipient: number, count: number): Promise<MessageList> {
  const messages = Array.from({ length: count }, () => ({ to: team.handleAt(recipient), content: content() }));
  return team.at(0).post("/messages/batch", { messages });
}

async function multiply(url: string, copies: number): Promise<void> {
  const copy = (table: string, where: string, ids: string[]): string => `
    create temporary table seed as select t.*, n from crewfloor.${table} t, generate_series(1, ${copies}) n where ${where} order by n, seq;
    update seed set seq = seq + n * (select max(last_seq) from crewfloor.offices), ${ids.map((id) => `${id} = md5(${id}::text || n)::uuid`)};
    alter table seed drop column n;
    insert into crewfloor.${table} select * from seed;
    drop table seed;`;
  await query(
    url,
    copy("agent_messages", "to_handle = 'agent-1'", ["id", "root_id", "thread_id"]) +
      copy("deliveries", "state = 'acked'", ["id", "message_id", "task_id"]) +
      copy("events", "type in ('agent_message', 'delivery_claimed', 'delivery_acked')", ["message_id"]),
  );
  await query(url, `update crewfloor.offices set last_seq = last_seq * ${copies + 1} where slug <> 'main'`);
}

/** A long, handled history between two agents, and a quiet third whose few messages are its oldest. */
async function history(contestant: Contestant, size: number): Promise<History> {
  const { databaseUrl } = contestant;
  const team = await contestant.team(3);
  const first = await team.at(0).post<Message>("/messages", { to: team.handleAt(2), content: content() });
  const seeded = databaseUrl ? SEEDED : size;
  for (let sent = 0; sent < seeded; sent += BATCH) {
    await sendTo(team, 1, BATCH);
    await drain(team, 1, BATCH);
  }
  if (databaseUrl) {
    await multiply(databaseUrl, size / seeded - 1);
    await query(databaseUrl, "vacuum analyze");
    const [stored] = await query<{ count: number }>(
      databaseUrl,
      "select count(*)::int from crewfloor.agent_messages m join crewfloor.deliveries d on d.message_id = m.id where d.state = 'acked'",
    );
    requireCount("Messages in the history", stored?.count ?? 0, size);
  }
  for (let i = 0; i < REPLIES; i++) await team.at(2).post(`/messages/${first.id}/reply`, { content: content() });
  await sendTo(team, 1, UNREAD);
  return { contestant, team, threadId: first.id };
}

/** Times a read, which must find as many things as expected. */
function readMs(expected: number, count: () => Promise<number>): Promise<number> {
  return medianMs(TIMES, async () => requireCount("Messages read", await count(), expected));
}

async function lengthOf(list: Promise<MessageList>): Promise<number> {
  return (await list).data.length;
}

async function claimMs({ team }: History): Promise<number> {
  await sendTo(team, 1, TIMES);
  const samples: number[] = [];
  const items: { id: string; lease: string }[] = [];
  for (let i = 0; i < TIMES; i++) {
    const claim = async (): Promise<void> => {
      const { data } = await team.at(1).post<Claims>("/agents/me/inbox/claim");
      items.push(...data.map(({ id, lease }) => ({ id, lease })));
    };
    samples.push(await elapsedMs(claim));
  }
  requireCount("Messages claimed", items.length, TIMES);
  await team.at(1).post("/deliveries/ack", { items });
  return median(samples);
}

const READS: Record<string, (history: History) => Promise<number>> = {
  Page: ({ team }) => readMs(PAGE, () => lengthOf(team.lead.listMessages({ limit: PAGE }))),
  "Page of a quiet agent": ({ team }) => readMs(1 + REPLIES, () => lengthOf(team.at(2).get("/agents/me/messages"))),
  Thread: ({ team, threadId }) => readMs(1 + REPLIES, () => lengthOf(team.at(2).get(`/messages/${threadId}/thread`))),
  "Unread count": ({ team }) =>
    readMs(
      UNREAD,
      async () => (await team.at(1).get<AgentMessages>("/agents/me/messages?unread=true&limit=1")).unread_count,
    ),
  Search: ({ team }) => readMs(0, () => lengthOf(team.lead.listMessages({ q: "in no message" }))),
  Claim: claimMs,
};

export async function* largeHistory(stage: Stage): AsyncGenerator<Figure> {
  for (const kind of DATABASES) {
    const build = async (size: number): Promise<History> => history(await stage.start(kind), size);
    const [many, few] = SIZES[kind];
    const [large, small] = [await build(many), await build(few)];
    if (kind === "PGlite") await sleep(UPKEEP_MS);
    for (const { contestant } of [large, small]) await untilIndexed(contestant);

    for (const [name, read] of Object.entries(READS)) {
      const { ours, theirs, ratios } = await compare(
        () => read(large),
        () => read(small),
      );
      yield {
        measure: `${name}, ${many.toLocaleString("en-US")} messages to ${few.toLocaleString("en-US")}, ${kind}`,
        value: spread(ratios, "×"),
        detail: `${spread(ours, " ms")} to ${spread(theirs, " ms")}; larger ${await large.contestant.memory()}`,
        target: { wording: "under 2×", met: median(ratios) < 2 },
      };
    }
    await stage.clear();
  }
}
