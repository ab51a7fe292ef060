import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Actor, useTestServer } from "@/test/harness";
import { type Statement, statementsOf, widestStep } from "@/test/harness/statements";
import { fillIndex } from "@/test/office/search";
import { sweep } from "./oversight/sweeps/sweep";

const server = useTestServer();
const HISTORY = 4000;
let lead: Actor;
let busy: Actor;
let sender: Actor;
let quiet: Actor;
let oldest: string;
let client: pg.Client;

beforeAll(async () => {
  const office = await server.office({ settings: { messages_per_minute: null, max_chain_messages: null } });
  lead = office.lead;
  [sender, busy, quiet] = await office.agents("sender", "busy", "quiet");
  oldest = (await sender.sendMessage({ to: "quiet", content: "the first" })).id;
  for (let sent = 0; sent < HISTORY; sent += 500) {
    await sender.sendBatch({ messages: Array.from({ length: 500 }, () => ({ to: "busy", content: "handled" })) });
    const { data } = await busy.claimInbox("me", { limit: 500 });
    await busy.ackBatch({ items: data.map(({ id, lease }) => ({ id, lease })) });
  }
  await sender.sendBatch({ messages: Array.from({ length: 20 }, () => ({ to: "busy", content: "waiting" })) });
  await lead.updateOffice({ settings: { messages_per_minute: 100 } });
  server.advance(61);
  client = new pg.Client(server.databaseUrl);
  await client.connect();
  await client.query(
    `insert into crewfloor.idempotency_keys (agent_id, key, fingerprint, result, created_at)
     select $1, n, '', '{}', now() from generate_series(1, ${HISTORY}) n`,
    [sender.id],
  );
  await client.query("vacuum analyze");
}, 300_000);

afterAll(() => client.end());

/** A prepared statement may also run by a plan that was made without its parameters. */
async function plansOf({ sql, params, name }: Statement) {
  const explain = async (statement: string, values?: unknown[]) => {
    await client.query("begin; set local plan_cache_mode = force_generic_plan");
    const { rows } = await client
      .query(`explain (analyze, format json) ${statement}`, values)
      .finally(() => client.query("rollback"));
    return rows[0]["QUERY PLAN"][0].Plan;
  };
  const plans = [await explain(sql, params)];
  if (!name) return plans;
  await client.query(`deallocate all; prepare checked as ${sql}`);
  const literals = params.map((value) => (value === null ? "null" : pg.escapeLiteral(String(value))));
  return [...plans, await explain(`execute checked(${literals.join(", ")})`)];
}

test.each<[string, () => Promise<unknown>]>([
  ["a person's page", () => lead.listMessages()],
  ["a busy agent's page", () => busy.listMessages()],
  ["a quiet agent's page", () => quiet.listMessages()],
  ["a quiet agent's mail", () => lead.listAgentMessages("quiet")],
  ["unread mail and its count", () => busy.listAgentMessages("me", { unread: true })],
  ["a thread", () => quiet.getThread(oldest)],
  ["the roster", () => lead.listAgents()],
  ["a briefing", () => busy.getBriefing("me")],
  ["the attention list", () => lead.listAttention()],
  ["a claim", () => busy.claimInbox("me")],
  [
    "an ack",
    async () => {
      const { data } = await busy.claimInbox("me", { limit: 5 });
      await busy.ackBatch({ items: data.map(({ id, lease }) => ({ id, lease })) });
    },
  ],
  ["a send under a rate limit", () => sender.sendMessage({ to: "busy", content: "one more" })],
  ["a sweep", () => sweep(server.services)],
  [
    "a cancellation",
    async () => lead.cancelMessage((await lead.sendMessage({ to: "busy", content: "?", requires_response: true })).id),
  ],
  [
    "a turn",
    async () => {
      await lead.sendMessage({ to: "busy", content: "?", requires_response: true });
      await busy.completeTurn((await busy.startTurn("me")).id, { output: "@quiet over to you" });
    },
  ],
])("%s does not read the whole history", async (_name, act) => {
  const reads = (await statementsOf(act)).filter(({ sql }) => !/\binsert into\b/.test(sql));
  expect(reads.length).toBeGreaterThan(0);
  for (const statement of reads)
    for (const plan of await plansOf(statement)) expect(widestStep(plan), statement.sql).toBeLessThan(HISTORY / 4);
});

test("a search does not read the whole history, whether or not the tables have been analysed since", async () => {
  // The statistics then know of jobs, but of none in the office that is searched.
  await lead.createJobs({ jobs: Array.from({ length: 20 }, () => ({ title: "elsewhere" })) });
  await client.query("analyze crewfloor.job_queue");
  const office = await server.office();
  const [ada, bob] = await office.agents("ada", "bob");
  const room = await office.lead.openRoom({ title: "Room", participants: ["ada"] });
  const write = async (text: string) => ({
    agent_messages: await ada.sendMessage({ to: "bob", content: text }),
    collaboration_messages: await ada.postInRoom(room.id, { content: text }),
    job_queue: await office.lead.createJob({ title: text }),
  });
  await write("usual seldom 첫번째");
  for (const [table, { id }] of Object.entries(await write("usual words"))) {
    await client.query(`insert into crewfloor.${table}
      select copy.* from crewfloor.${table} model, generate_series(1, ${HISTORY}) n, json_populate_record(model,
        json_build_object('id', gen_random_uuid(), 'number', 2 + n,
          'seq', n + (select last_seq from crewfloor.offices where id = '${office.id}'))) copy
      where model.id = '${id}';
      update crewfloor.offices set last_seq = last_seq + ${HISTORY} where id = '${office.id}'`);
  }
  await fillIndex(server.services);

  async function search() {
    for (const [q, found] of Object.entries({ absent: 0, SELDOM: 1, 번째: 1, "usual of seldom": 0, usual: 50 })) {
      const pages = [office.lead.listMessages({ q }), office.lead.listRoomPosts({ q }), ada.listMessages({ q })];
      pages.push(ada.listRoomMessages(room.id, { q, order: "asc" }));
      // Jobs are counted, so every match is read.
      if (found < 50) pages.push(office.lead.listJobs({ q }));
      for (const { data } of await Promise.all(pages)) expect(data, q).toHaveLength(found);
    }
    expect((await bob.listMessages({ q: "seldom" })).data).toHaveLength(1);
  }
  for (const upkeep of ["select", "analyze"]) {
    await client.query(upkeep);
    for (const statement of (await statementsOf(search)).filter(({ sql }) => /ilike|search_pages/.test(sql)))
      for (const plan of await plansOf(statement))
        expect(widestStep(plan), `${upkeep}: ${statement.sql}`).toBeLessThan(HISTORY / 4);
  }
});
