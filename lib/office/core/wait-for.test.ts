import { expect, test } from "vitest";
import { startTestServer, useTestServer } from "@/test/harness";
import { statementsOf } from "@/test/harness/statements";
import { ask, begin } from "@/test/teamwork/turns";

const server = useTestServer();

/** Makes calls that wait, one after another, so that their order in line is known. */
async function inOrder<Result>(calls: (() => Promise<Result>)[]) {
  const waits: Promise<Result>[] = [];
  for (const call of calls) {
    waits.push(call());
    await server.settle();
  }
  return waits;
}

async function statementsUntilQuiet(act: () => Promise<unknown>) {
  return statementsOf(() => act().then(() => server.settle()));
}

test.each(["claimInbox", "startTurn"] as const)(
  "mail takes as many statements with 12 of %s waiting as with 2",
  async (verb) => {
    async function cost(size: number) {
      const { lead, agent } = await server.office();
      const ada = await agent("ada");
      const waits = await inOrder<unknown>(Array(size).fill(() => ada[verb]("me", { wait_s: 5 })));
      const statements = await statementsUntilQuiet(() => ask(lead, "ada", "Go").then(() => waits[0]));
      await server.advance(5);
      await Promise.all(waits);
      return statements.length;
    }
    expect(await cost(12)).toBe(await cost(2));
  },
);

test("each of an agent's claims gets its mail, however the ones before it have left", async () => {
  const { lead, agent, slug } = await server.office({ settings: { retry_base_s: 3 } });
  const ada = await agent("ada");
  const other = server.databaseUrl ? await startTestServer({ beside: server }) : undefined;
  const sender = (other ?? server).client(lead.token).office(slug);
  const caller = new AbortController();
  const hungUp = ada.raw("POST", "/agents/me/inbox/claim", { wait_s: 50 }, { signal: caller.signal }).catch(() => {});
  await server.settle();
  const claims = await inOrder([1, 50, 50, 50, 2, 50].map((wait_s) => () => ada.claimInbox("me", { wait_s })));

  caller.abort();
  await hungUp;
  await server.advance(1);
  expect((await claims[0]).data).toEqual([]);
  await sender.sendBatch({ messages: ["one", "two", "three"].map((content) => ({ to: "ada", content })) });
  const taken = (await Promise.all(claims.slice(1, 4))).flatMap(({ data }) => data);
  expect(taken.map(({ message }) => message.content)).toEqual(["one", "two", "three"]);

  // The claim that saw the retry being set ends before it is due.
  await ada.nackDelivery(taken[0].id, { lease: taken[0].lease });
  await server.advance(1);
  expect((await claims[4]).data).toEqual([]);
  await server.advance(2);
  expect((await claims[5]).data).toMatchObject([{ id: taken[0].id, attempt: 2 }]);
  await other?.close();
});

test("a claim that is not first in line still ends when its token is replaced", async () => {
  const { lead, agent } = await server.office();
  const ada = await agent("ada");
  const claims = await inOrder(Array(3).fill(() => ada.claimInbox("me", { wait_s: 50 }).catch(({ code }) => code)));
  await lead.rotateToken("ada");
  expect(await Promise.all(claims)).toEqual(Array(3).fill("unauthenticated"));
});

test("of the agents that lack a place only one polls, and each gets its turn in the order of their mail", async () => {
  const office = await server.office({ settings: { max_running_turns: 1, retry_base_s: 5 } });
  const [ada, ...others] = await office.agents("ada", "bob", "eve", "kim");
  const [bob, eve, kim] = others;
  await ask(office.lead, "ada", "First");
  const first = await begin(ada);
  await ask(office.lead, "kim", "Pressing, once it may be tried again", { priority: "high" });
  const [{ id, lease }] = (await kim.claimInbox("me")).data;
  await kim.nackDelivery(id, { lease });
  for (const to of ["bob", "eve", "kim"]) await ask(office.lead, to, "Next");
  const waits = await inOrder(others.map((agent) => () => agent.startTurn("me", { wait_s: 50 })));

  const polled = await statementsUntilQuiet(() => server.advance(2));
  expect(polled.filter(({ sql }) => sql.includes("for no key update"))).toHaveLength(1);

  await server.advance(3);
  await ada.completeTurn(first.id, { output: "Done" });
  await kim.completeTurn((await waits[2]).id, { output: "Done" });
  await bob.completeTurn((await waits[0]).id, { output: "Done" });
  expect(await waits[1]).toMatchObject({ agent_id: eve.id });
});

test("waits that began at different times show that their agents are online at the same moments", async () => {
  const office = await server.office();
  const waits: Promise<unknown>[] = [];
  for (const agent of await office.agents("ada", "bob", "eve")) {
    waits.push(agent.claimInbox("me", { wait_s: 20 }));
    await server.advance(1);
  }
  for (let second = 0; second < 20; second++) await server.advance(1);
  await Promise.all(waits);
  const agents = (await office.lead.listAgents()).data.filter(({ kind }) => kind === "agent");
  expect(new Set(agents.map(({ last_seen_at }) => last_seen_at)).size).toBe(1);
});
