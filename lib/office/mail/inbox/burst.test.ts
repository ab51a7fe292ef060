import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { execute } from "@/db/prepared";
import { useTestServer } from "@/test/harness";
import { type Statement, statementsOf, widestStep } from "@/test/harness/statements";
import { drain } from "@/test/office/mail";

const server = useTestServer();
const BURST = 1000;

async function pair(count: number) {
  const office = await server.office({ settings: { messages_per_minute: null, max_chain_messages: null } });
  const [sender, reader] = await office.agents("sender", "reader");
  for (let sent = 0; sent < count; sent += 250)
    await sender.sendBatch({ messages: Array(250).fill({ to: "reader", content: "hello" }) });
  return { lead: office.lead, sender, reader };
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
  await server.services.db.execute(sql`analyze crewfloor.agent_messages, crewfloor.deliveries`);
  const { lead, sender, reader } = await pair(BURST);

  const statements = await statementsOf(async () => {
    for (const member of [lead, sender, reader]) await member.listMessages();
    expect(await reader.listAgentMessages("me", { unread: true })).toMatchObject({ unread_count: BURST });
    const [{ id, lease }] = (await reader.claimInbox("me")).data;
    expect(await reader.getAgent("me")).toMatchObject({ unread_count: BURST, queued_count: BURST - 1 });
    await reader.ackDelivery(id, { lease });
    expect(await lead.getAgent("reader")).toMatchObject({ unread_count: BURST - 1, queued_count: BURST - 1 });
  });
  for (const statement of statements.filter(({ sql }) => !/\binsert into\b/.test(sql)))
    expect.soft(await rowsReadBy(statement), statement.sql.slice(-900)).toBeLessThan(BURST / 2);
});
