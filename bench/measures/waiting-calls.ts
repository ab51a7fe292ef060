import { EventEmitter, once, setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Answer, type Claims, LIMITS, type Message, type StartedTurn } from "@/lib/contract";
import { until } from "@/test/services/daemon";
import { compare, type Figure, median, rounded, spread } from "../sampling";
import { type Contestant, content, DATABASES, type Stage, type Team } from "../stage";

const [MANY, FEW] = [1000, 10];
const MESSAGES = 15;
const AT_ONCE = 50;
const LOST_AFTER_MS = 120_000;
/** Two of the intervals at which a waiting call shows that its agent is online. */
const IDLE_MS = 30_000;

/** One caller of a crowd. The team's agent 0 writes to them, and does not wait. */
interface Waiter {
  /** Waits once, deals with what came, and says whether anything did. */
  wait(wait_s: number): Promise<boolean>;
  /** Sends the one message that ends a wait. */
  send(): Promise<unknown>;
}

type Kind = (team: Team, place: number, signal: AbortSignal) => Waiter | Promise<Waiter>;

const claims: Kind = (team, place, signal) => {
  const agent = team.at(place).until(signal);
  return {
    send: () => team.at(0).post("/messages", { to: team.handleAt(place), content: content() }),
    async wait(wait_s) {
      const { data } = await agent.post<Claims>("/agents/me/inbox/claim", { wait_s });
      for (const { id, lease } of data) await agent.post(`/deliveries/${id}/ack`, { lease });
      return data.length > 0;
    },
  };
};

const turns: Kind = (team, place, signal) => {
  const agent = team.at(place).until(signal);
  return {
    send: () => team.at(0).post("/messages", { to: team.handleAt(place), content: content(), priority: "high" }),
    async wait(wait_s) {
      const turn = await agent.post<StartedTurn | "">("/agents/me/turns", { wait_s });
      if (turn) await agent.post(`/turns/${turn.id}/complete`, { output: "" });
      return Boolean(turn);
    },
  };
};

const replies: Kind = async (team, place, signal) => {
  const agent = team.at(place).until(signal);
  const ask = (): Promise<Message> =>
    agent.post("/messages", { to: team.handleAt(0), content: content(), requires_response: true });
  let asked = await ask();
  return {
    send: () => team.at(0).post(`/messages/${asked.id}/reply`, { content: content() }),
    async wait(wait_s) {
      const { response } = await agent.get<Answer>(`/messages/${asked.id}/response?wait_s=${wait_s}`);
      if (response) asked = await ask();
      return response !== null;
    },
  };
};

const inboxChecks: Kind = (team, place, signal) => {
  const agent = team.at(place).until(signal);
  let sent: Promise<Message> | undefined;
  return {
    send() {
      sent = team.at(0).post("/messages", { to: team.handleAt(place), content: content() });
      return sent;
    },
    async wait(wait_s) {
      const answer = await agent.tool("check_inbox", { wait_s });
      const message = await sent;
      if (!message || !answer.includes(message.id)) return false;
      await agent.tool("check_inbox", { ack: [message.id] });
      return true;
    },
  };
};

function ofOneAgent(kind: Kind): Kind {
  return (team, _place, signal) => kind(team, 1, signal);
}

/** Waits for a reply come last, since they leave their replies unread. */
const KINDS: Record<string, Kind> = {
  "claims of as many agents": claims,
  "claims of one agent": ofOneAgent(claims),
  "turn starts of as many agents": turns,
  "turn starts of one agent": ofOneAgent(turns),
  "MCP inbox checks of as many agents": inboxChecks,
  "waits for a reply": replies,
};

/** An office with as many agents as it will have waiting calls, on a server of its own. */
interface Side {
  contestant: Contestant;
  team: Team;
  size: number;
}

interface Crowd {
  /** Server CPU for a message, from its send until its waiter has dealt with it and waits again. */
  cpuPerMessage(): Promise<number>;
  leave(): Promise<void>;
}

async function cpuMs(contestant: Contestant, work: () => Promise<unknown>): Promise<number> {
  const before = await contestant.footprint();
  await work();
  return (await contestant.footprint()).cpuBeforeMs - before.cpuAfterMs;
}

async function untilWaiting({ server }: Contestant, count: number): Promise<void> {
  const gauge = `\ncrewfloor_subscribers ${count}\n`;
  await until(`${count} calls wait`, async () => (await (await server.client.getMetrics()).text()).includes(gauge));
}

/** When a thousand waits end together, a slow machine turns some of the next calls away. A client then tries again. */
function pauseIfBusy(error: Error): Promise<false> {
  if (!error.message.includes('"code":"unavailable"')) throw error;
  return sleep(1000, false);
}

async function gather({ contestant, team, size }: Side, kind: Kind): Promise<Crowd> {
  const leaving = new AbortController();
  setMaxListeners(0, leaving.signal);
  const failed = new AbortController();
  const news = new EventEmitter();
  const waiters: Waiter[] = [];
  while (waiters.length < size) waiters.push(await kind(team, waiters.length + 1, leaving.signal));

  async function keepWaiting(waiter: Waiter): Promise<void> {
    try {
      for (;;) if (await waiter.wait(LIMITS.waitSeconds).catch(pauseIfBusy)) news.emit("handled");
    } catch (error) {
      if (!leaving.signal.aborted) failed.abort(error);
    }
  }
  // The smaller side makes as many calls, or V8 would have compiled less of it.
  for (let calls = size; calls < MANY; calls += size) await Promise.all(waiters.map(({ wait }) => wait(0)));
  const loops: Promise<void>[] = [];
  while (loops.length < size) {
    loops.push(...waiters.slice(loops.length, loops.length + AT_ONCE).map(keepWaiting));
    await untilWaiting(contestant, loops.length);
  }

  let next = 0;
  async function sendAll(): Promise<void> {
    for (let i = 0; i < MESSAGES; i++) {
      const handled = once(news, "handled", {
        signal: AbortSignal.any([failed.signal, AbortSignal.timeout(LOST_AFTER_MS)]),
      });
      await Promise.all([waiters[next++ % size]?.send(), handled]);
    }
  }
  return {
    cpuPerMessage: async () => (await cpuMs(contestant, sendAll)) / MESSAGES,
    async leave() {
      leaving.abort();
      await Promise.all(loops);
      failed.signal.throwIfAborted();
      await untilWaiting(contestant, 0);
    },
  };
}

export async function* waitingCalls(stage: Stage): AsyncGenerator<Figure> {
  for (const database of DATABASES) {
    const side = async (size: number): Promise<Side> => {
      const contestant = await stage.start(database);
      return { contestant, team: await contestant.team(size + 1), size };
    };
    const [large, small] = [await side(MANY), await side(FEW)];

    for (const [name, kind] of Object.entries(KINDS)) {
      const [few, many] = [await gather(small, kind), await gather(large, kind)];
      const { ours, theirs, ratios } = await compare(many.cpuPerMessage, few.cpuPerMessage);
      await Promise.all([many.leave(), few.leave()]);
      yield {
        measure: `Server CPU for one message with 1,000 ${name} waiting, to 10, ${database}`,
        value: spread(ratios, "×"),
        detail: `${spread(ours, " ms")} to ${spread(theirs, " ms")}`,
        target: { wording: "at most 3×", met: median(ratios) <= 3 },
      };
      if (kind !== claims) continue;

      const crowd = await gather(large, kind);
      const share = (await cpuMs(large.contestant, () => sleep(IDLE_MS))) / IDLE_MS;
      await crowd.leave();
      yield {
        measure: `A server on which 1,000 agents wait and nothing is sent, ${database}`,
        value: `${rounded(share * 100)}% of a core`,
        detail: "over 30 s, in which no wait ends",
      };
    }
    await stage.clear();
  }
}
