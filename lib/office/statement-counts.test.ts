import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { statementsOf } from "@/test/harness/statements";

const server = useTestServer();
const count = async (act: () => Promise<unknown>) => (await statementsOf(act)).length;

async function pair() {
  const office = await server.office({ settings: { messages_per_minute: 10_000 } });
  const [a, b] = await office.agents("a", "b");
  await Promise.all([a.getOffice(), b.getOffice()]);
  return { office, a, b };
}

test("a batch is sent, claimed and acknowledged in as many statements as one message", async () => {
  async function cycle(size: number) {
    const { a, b } = await pair();
    const messages = Array.from({ length: size }, () => ({ to: "b", content: "hello" }));
    let items: { id: string; lease: string }[] = [];
    const counts = [
      await count(() => a.sendBatch({ messages })),
      await count(async () => {
        items = (await b.claimInbox("me", { limit: size })).data.map(({ id, lease }) => ({ id, lease }));
      }),
      await count(() => b.ackBatch({ items })),
    ];
    expect(items).toHaveLength(size);
    return counts;
  }
  const one = await cycle(1);
  expect(await cycle(200)).toEqual(one);
  expect(Math.max(...one)).toBeLessThanOrEqual(8);
});

test("a broadcast takes as many statements as a direct message", async () => {
  const { office, a } = await pair();
  await office.agents("c", "d", "e");
  expect(await count(() => a.sendMessage({ content: "all" }))).toBe(
    await count(() => a.sendMessage({ to: "b", content: "one" })),
  );
});

test("a message that is counted in a chain takes as many statements as one that starts a chain", async () => {
  const { a, b } = await pair();
  const send = () => count(() => b.sendMessage({ to: "a", content: "hello" }));
  const alone = await send();
  await a.sendMessage({ to: "b", content: "hello" });
  await b.listMessages();
  expect([await send(), await send()]).toEqual([alone, alone]);
  await b.claimInbox("me");
  expect(await send()).toBe(alone);
});

test("an empty poll takes no lock", async () => {
  const { b } = await pair();
  const statements = await statementsOf(() => Promise.all([b.claimInbox("me"), b.startTurn("me")]));
  expect(statements.length).toBeGreaterThan(0);
  expect(statements.filter(({ sql }) => /\bupdate\b/.test(sql))).toEqual([]);
});

test("every statement of a send, a claim and an ack is prepared", async () => {
  const { a, b } = await pair();
  const statements = await statementsOf(async () => {
    await a.sendMessage({ to: "b", content: "hello" });
    const { data } = await b.claimInbox("me");
    await b.ackBatch({ items: data.map(({ id, lease }) => ({ id, lease })) });
  });
  expect(statements.length).toBeGreaterThan(0);
  expect(statements.filter(({ name }) => !name)).toEqual([]);
});
