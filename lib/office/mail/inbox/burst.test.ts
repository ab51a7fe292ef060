import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { execute } from "@/db/prepared";
import { Announcer } from "@/lib/office/oversight/announcements/announcer";
import { type Actor, useTestServer } from "@/test/harness";
import { type Statement, statementsOf, widestStep } from "@/test/harness/statements";
import { ask, drain, tell } from "@/test/office/mail";

const server = useTestServer();
const BURST = 1000;

async function pair(count: number) {
  const office = await server.office({ settings: { messages_per_minute: null, max_chain_messages: 2 } });
  const sender = await office.agent("sender", { loop_guard: false });
  const reader = await office.agent("reader");
  for (let sent = 0; sent < count; sent += 250)
    await sender.sendBatch({ messages: Array(250).fill({ to: "reader", content: "hello" }) });
  return { office, lead: office.lead, sender, reader };
}

/** Returns the root of a chain in which the limit holds a message. */
async function heldChain(...bots: Actor[]) {
  const root = await tell(bots[0], bots[1]);
  const answer = await bots[1].reply(root.id, { content: "And to you" });
  expect(await bots[0].reply(answer.id, { content: "And to you" })).toMatchObject({ delivery_state: "held" });
  return root;
}

/** Reading a table of this size whole can be right, so that is switched off, as a larger one's size would do. */
function rowsReadBy(statement: Statement) {
  return server.services.db.transaction(async (tx) => {
    await tx.execute(sql`savepoint explained`);
    await tx.execute(sql`set local enable_seqscan = off`);
    const [row] = await execute(tx, { ...statement, sql: `explain (analyze, format json) ${statement.sql}` });
    await tx.execute(sql`rollback to savepoint explained`);
    return widestStep(row["QUERY PLAN"][0].Plan);
  });
}

test("no call goes through a burst of unread mail of which the statistics know nothing", async () => {
  await drain((await pair(250)).reader);
  // The partial indexes of waiting mail are then known to be empty.
  await server.services.db.execute(sql`vacuum analyze crewfloor.agent_messages, crewfloor.deliveries`);
  const { office, lead, sender, reader } = await pair(BURST);
  const [ada, bob] = await office.agents("ada", "bob");
  const [resumed, stopped] = [await heldChain(ada, bob), await heldChain(ada, bob)];
  const request = await ask(lead, ada);
  await tell(sender, lead, "Look", { priority: "urgent" });

  const statements = await statementsOf(async () => {
    for (const member of [lead, sender, reader]) await member.listMessages();
    expect(await reader.listAgentMessages("me", { unread: true })).toMatchObject({ unread_count: BURST });
    const [{ id, lease }] = (await reader.claimInbox("me")).data;
    expect(await reader.getAgent("me")).toMatchObject({ unread_count: BURST, queued_count: BURST - 1 });
    await reader.ackDelivery(id, { lease });
    expect(await lead.getAgent("reader")).toMatchObject({ unread_count: BURST - 1, queued_count: BURST - 1 });

    expect((await lead.listAttention()).data.map(({ kind }) => kind)).toEqual(["urgent", "loop", "loop"]);
    await new Announcer(server.services).run();
    await server.advance(0);
    await lead.resolveAttention(resumed.id, { action: "resume" });
    await lead.resolveAttention(stopped.id, { action: "stop" });
    await lead.cancelMessage(request.id);
    await ask(lead, bob);
    await bob.completeTurn((await bob.startTurn("me")).id, { output: "It is." });
    await bob.getBriefing("me");
    await lead.getThread(resumed.id);
    await lead.removeAgent("ada");
  });
  for (const statement of statements.filter(({ sql }) => !/\binsert into\b/.test(sql)))
    expect.soft(await rowsReadBy(statement), statement.sql.slice(-900)).toBeLessThan(BURST / 2);
});
