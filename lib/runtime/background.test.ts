import { expect, onTestFinished, test } from "vitest";
import type { Database } from "@/db/database";
import { startTestServer, until } from "@/test/harness";
import { startBackground } from "./background";
import { EventHub } from "./event-hub";

/** The real loops, on the manual clock, beside a server that has none of its own. */
async function withLoops() {
  const server = await startTestServer();
  const { lead, agent } = await server.office();
  const a = await agent("a");
  const { services, log } = server.runtime;
  const used = { statements: 0 };
  const db = new Proxy(services.db, {
    get(target, name: keyof Database) {
      used.statements += 1;
      const member = target[name];
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
  const store = { kind: "postgres" as const, db, close: async () => {} };
  const hub = new EventHub(db, log);
  const background = startBackground({ services: { ...services, db }, store, hub, signalsUp: () => true, log });
  onTestFinished(() => background.stop().then(() => server.close()));

  /** Each of the seven tasks holds a timer between runs. */
  async function pass(seconds: number, step = 1) {
    for (let passed = 0; passed <= seconds; passed += step) {
      if (passed > 0) server.clock.set(server.clock.now().getTime() + step * 1000);
      await new Promise(setImmediate);
      await until("the loops are asleep", () => server.clock.pending === 7);
    }
  }
  await pass(6);
  const claim = async (lease_s: number) => {
    const { id } = await lead.sendMessage({ to: "a", content: "work" });
    await a.claimInbox("me", { lease_s });
    background.onWrite();
    return async () => (await lead.getMessage(id)).deliveries[0]?.state;
  };
  return { background, used, pass, claim };
}

test("an idle server runs five statements a minute, between its looks at what needs a person", async () => {
  const { used, pass } = await withLoops();
  await pass(3600, 3600);
  used.statements = 0;
  await pass(120, 2);
  expect(used.statements).toBe(10);
});

test("a lease is swept when it lapses, not at the next idle sweep", async () => {
  const { pass, claim } = await withLoops();
  const state = await claim(5);
  await pass(4);
  expect(await state()).toBe("leased");
  await pass(1);
  expect(await state()).toBe("queued");
});

test("after a jump of the clock, a holder gets one lease to come back", async () => {
  const { pass, claim } = await withLoops();
  const state = await claim(5);
  await pass(8 * 3600, 8 * 3600);
  await pass(58, 2);
  expect(await state()).toBe("leased");
  await pass(2);
  expect(await state()).toBe("queued");
});

test("so does a holder that could not reach the database", async () => {
  const { background, pass, claim } = await withLoops();
  const state = await claim(5);
  background.onOutage();
  await pass(10);
  expect(await state()).toBe("leased");
});
