import { setTimeout as sleep } from "node:timers/promises";
import type { Agent, AgentMessages, Claims, MessageList } from "@/lib/contract";
import { compare, elapsedMs, type Figure, median, medianMs, requireCount, spread } from "../sampling";
import { type Contestant, content, type Stage, type Team } from "../stage";
import { drain } from "./batch-cycle";

const [MANY, FEW] = [50_000, 5000];
const BATCH = 500;
const PAGE = 50;
const TIMES = 7;
/** A server first analyses its tables when it has run for a minute. Once the mail begins to arrive, none gets that old. */
const [ANALYSES_AT_MS, RESTART_AT_MS] = [60_000, 45_000];

const ANALYSED_BY_MS = 70_000;

/** A server whose statistics are of other agents' handled mail, as they are when a burst comes. */
async function usedServer(stage: Stage): Promise<Contestant> {
  const contestant = await stage.start("PGlite");
  const team = await contestant.team(2);
  const messages = Array.from({ length: BATCH }, () => ({ to: team.handleAt(1), content: content() }));
  await team.at(0).post("/messages/batch", { messages });
  await drain(team, 1, BATCH);
  await sleep(ANALYSED_BY_MS);
  await contestant.server.stop();
  return contestant;
}

/** One agent's inbox, all of which has arrived since the server last analysed its tables. */
class Inbox {
  unread = 0;

  private constructor(
    private readonly contestant: Contestant,
    readonly team: Team,
    private startedAt: number,
  ) {}

  static async holding(contestant: Contestant, size: number): Promise<Inbox> {
    const startedAt = performance.now();
    await contestant.restart();
    const inbox = new Inbox(contestant, await contestant.team(2), startedAt);
    while (inbox.unread < size) {
      if (inbox.ageMs > RESTART_AT_MS) await inbox.restart();
      await inbox.receive(BATCH);
    }
    return inbox;
  }

  get ageMs(): number {
    const age = performance.now() - this.startedAt;
    if (age > ANALYSES_AT_MS) throw new Error("The machine is too slow: the server may have analysed its tables.");
    return age;
  }

  async receive(count: number): Promise<void> {
    const messages = Array.from({ length: count }, () => ({ to: this.team.handleAt(1), content: content() }));
    await this.team.at(0).post("/messages/batch", { messages });
    this.unread += count;
  }

  async stop(): Promise<void> {
    await this.contestant.server.stop();
  }

  async restart(): Promise<void> {
    await this.stop();
    this.startedAt = performance.now();
    await this.contestant.restart();
  }
}

function pageMs({ team }: Inbox, read: (team: Team) => Promise<MessageList>): Promise<number> {
  return medianMs(TIMES, async () => requireCount("Messages read", (await read(team)).data.length, PAGE));
}

async function claimMs(inbox: Inbox): Promise<number> {
  await inbox.receive(TIMES);
  const agent = inbox.team.at(1);
  const samples: number[] = [];
  const items: { id: string; lease: string }[] = [];
  const claim = async (): Promise<void> => {
    const { data } = await agent.post<Claims>("/agents/me/inbox/claim");
    items.push(...data.map(({ id, lease }) => ({ id, lease })));
  };
  for (let i = 0; i < TIMES; i++) samples.push(await elapsedMs(claim));
  requireCount("Messages claimed", items.length, TIMES);
  await agent.post("/deliveries/ack", { items });
  inbox.unread -= TIMES;
  return median(samples);
}

const READS: Record<string, (inbox: Inbox) => Promise<number>> = {
  "A person's page": (inbox) => pageMs(inbox, ({ lead }) => lead.listMessages({ limit: PAGE })),
  "The agent's page of unread mail": (inbox) =>
    pageMs(inbox, (team) => team.at(1).get<AgentMessages>(`/agents/me/messages?unread=true&limit=${PAGE}`)),
  "The agent": ({ team, unread }) =>
    medianMs(TIMES, async () =>
      requireCount("Unread", (await team.at(1).get<Agent>("/agents/me")).unread_count, unread),
    ),
  "A claim": claimMs,
};

export async function* unreadBurst(stage: Stage): AsyncGenerator<Figure> {
  const [one, other] = await Promise.all([usedServer(stage), usedServer(stage)]);
  const small = await Inbox.holding(one, FEW);
  await small.stop();
  const large = await Inbox.holding(other, MANY);

  for (const [name, read] of Object.entries(READS)) {
    await Promise.all([large.restart(), small.restart()]);
    const { ours, theirs, ratios } = await compare(
      () => read(large),
      () => read(small),
    );
    yield {
      measure: `${name}, 50,000 unread to 5,000, not yet analysed, PGlite`,
      value: spread(ratios, "×"),
      detail: `${spread(ours, " ms")} to ${spread(theirs, " ms")}, within ${Math.ceil(large.ageMs / 1000)} s of a start`,
      target: { wording: "at most 2×", met: median(ratios) <= 2 },
    };
  }
}
