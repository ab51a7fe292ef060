import fc from "fast-check";
import { expect } from "vitest";
import { type Claim, isCrewfloorError } from "@/lib/contract";
import type { Actor, TestOffice, TestServer } from "@/test/harness";
import type { Ledger } from "./ledger";

const pick = fc.nat(99);
const sometimes = <Value>(value: fc.Arbitrary<Value>): fc.Arbitrary<Value | undefined> =>
  fc.option(value, { nil: undefined, freq: 2 });

/** One step: its kind, and numbers by which it picks among whatever exists when it runs. */
export interface Step {
  kind: keyof typeof WEIGHTS;
  first: number;
  second: number;
  timeout_s: number | undefined;
  fallback: number | undefined;
}

const WEIGHTS = {
  tell: 3,
  ask: 5,
  broadcast: 1,
  claim: 9,
  ack: 2,
  nack: 5,
  reply: 2,
  lapse: 3,
  cancel: 1,
  retry: 1,
  remove: 1,
  jump: 1,
  restart: 1,
};

export const anyStep: fc.Arbitrary<Step> = fc.record({
  kind: fc.oneof(
    ...Object.entries(WEIGHTS).map(([kind, weight]) => ({ arbitrary: fc.constant(kind as Step["kind"]), weight })),
  ),
  first: pick,
  second: pick,
  timeout_s: sometimes(fc.constantFrom(5, 100)),
  fallback: sometimes(pick),
});

/** The refusals that a step may meet because of the steps before it. */
const EXPECTED = ["lease_lost", "conflict", "already_answered"];

function among<Item>(items: Item[], number: number): Item | undefined {
  return items[number % items.length];
}

/** Plays steps through the API, and writes in the ledger only what the API's answers told it. */
export class RandomOffice {
  private hired = 0;
  private readonly agents: Actor[] = [];

  constructor(
    private readonly server: TestServer,
    private readonly office: TestOffice,
    private readonly ledger: Ledger,
  ) {}

  async hire(): Promise<void> {
    this.agents.push(await this.office.agent(`agent-${++this.hired}`));
  }

  async play(step: Step): Promise<void> {
    try {
      await this.take(step);
    } catch (error) {
      if (!isCrewfloorError(error) || !EXPECTED.includes(error.code)) throw error;
    }
  }

  /** Lets every lease lapse, then has each agent handle all that it is given and answer all that it owes. */
  async finish(): Promise<void> {
    await this.server.advance(400);
    for (let round = 0; round < 2; round++) {
      for (const agent of this.agents) {
        for (const claim of await this.claim(agent, 500)) await this.ack(agent, claim);
        for (const { id } of (await agent.listMessages({ to: "me", open: true })).data) {
          if ((await agent.getMessage(id)).open) await this.reply(agent, id);
        }
      }
    }
  }

  private async take({ kind, first, second, timeout_s, fallback }: Step): Promise<unknown> {
    const { server, ledger, agents } = this;
    const { lead } = this.office;
    const [agent = lead, other = lead] = [among(agents, first), among(agents, second)];
    const held = ledger.leases.filter(({ holder }) => agents.includes(holder)).at(-1 - (first % 3));
    const sent = ledger.accepted.at(-1 - (first % 4));
    const content = `${kind} ${first}`;

    switch (kind) {
      case "tell":
        return ledger.accept(agent, await agent.sendMessage({ to: other.id, content, priority: second % 10 }), [other]);
      case "ask": {
        const terms = { timeout_s, fallback_to: fallback === undefined ? undefined : among(agents, fallback)?.id };
        return ledger.accept(
          agent,
          await agent.sendMessage({ to: other.id, content, requires_response: true, ...terms }),
          [other],
        );
      }
      case "broadcast":
        return ledger.accept(
          agent,
          await agent.sendMessage({ content }),
          agents.filter((one) => one !== agent),
        );
      case "claim":
        return this.claim(agent, 1 + (second % 3));
      case "ack":
        return held && this.ack(held.holder, held.claim);
      case "nack":
        if (!held) return;
        await held.holder.nackDelivery(held.claim.id, { lease: held.claim.lease });
        return ledger.release(held.claim);
      case "reply":
        return (
          held && held.claim.message.from_agent_id !== held.holder.id && this.reply(held.holder, held.claim.message.id)
        );
      case "lapse":
        return server.advance(among([1, 6, 61], first) ?? 0);
      case "cancel":
        if (!sent) return;
        if (second % 2 || !agents.includes(sent.sender)) return lead.cancelMessage(sent.id);
        return ledger.cancelledBySender.add((await sent.sender.cancelMessage(sent.id)).id);
      case "retry": {
        // Letters that died together are listed by their random ids, and a seed must give the same history each time.
        const { data } = await lead.listDeadLetters({ limit: 500 });
        data.sort((a, b) => a.message.seq - b.message.seq || a.agent_handle.localeCompare(b.agent_handle));
        const letter = among(data, first);
        return letter && (second % 4 ? lead.retryDeadLetter(letter.id) : lead.discardDeadLetter(letter.id));
      }
      case "remove":
        await lead.removeAgent(agent.id);
        agents.splice(agents.indexOf(agent), 1);
        ledger.removed.add(agent.id);
        return this.hire();
      case "jump":
        return server.jump(8 * 3600);
      case "restart":
        return server.restart();
    }
  }

  private async claim(agent: Actor, limit: number): Promise<Claim[]> {
    const { data } = await agent.claimInbox("me", { limit });
    for (const claim of data) this.ledger.lease(agent, claim, this.server.clock.now());
    return data;
  }

  private async ack(agent: Actor, { id, lease, message }: Claim): Promise<void> {
    await agent.ackDelivery(id, { lease });
    expect(this.ledger.leases.findLast(({ claim }) => claim.id === id)?.claim.lease, "only the newest lease acks").toBe(
      lease,
    );
    this.ledger.handle(agent, message.id);
  }

  private async reply(agent: Actor, messageId: string): Promise<void> {
    const response = await agent.reply(messageId, { content: "Done" });
    this.ledger.handle(agent, messageId);
    this.ledger.accept(
      agent,
      response,
      this.agents.filter(({ id }) => id === response.to_agent_id),
    );
  }
}
