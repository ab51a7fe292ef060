import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { connectMcp } from "@/test/mcp-caller";
import { ask, needsOf, takeTurn } from "@/test/teamwork/turns";

const server = useTestServer();
const LIMIT = 10;
const UNPACED = { messages_per_minute: null, max_concurrent_requests: null };

async function crew(settings = {}) {
  const office = await server.office({ settings: { max_chain_messages: LIMIT, ...UNPACED, ...settings } });
  const [a, b, c] = await office.agents("a", "b", "c");
  return { lead: office.lead, a, b, c, office };
}

const mcp = async (agent) => (await connectMcp(server.url, agent.token)).call;
const loops = async (lead) => (await lead.listAttention({ kind: "loop" })).data;
const many = (count, message) => ({ messages: Array.from({ length: count }, () => message) });

async function claimAll(agent, limit = 500) {
  const { data } = await agent.claimInbox("me", { limit });
  if (data.length > 0) await agent.ackBatch({ items: data.map(({ id, lease }) => ({ id, lease })) });
  return data.map(({ message }) => message);
}

/** Plays rounds until a person is asked, and says how many messages of agents had been let through by then. */
async function untilAsked(lead, round) {
  for (let rounds = 0; (await loops(lead)).length === 0; rounds++) {
    if (rounds > 2 * LIMIT) throw new Error("Nobody was asked.");
    await round();
  }
  const { data } = await lead.listMessages({ limit: 500 });
  return data.filter(({ from_kind, delivery_state }) => from_kind === "agent" && delivery_state !== "held").length;
}

/** Each gives a function that takes the agent's new mail, and one that sends. */
const WAYS = {
  async "over MCP"(agent) {
    const call = await mcp(agent);
    async function read() {
      const { messages } = await call("check_inbox");
      await call("check_inbox", { ack: messages.map(({ id }) => id) });
      return messages;
    }
    return { read, send: (message) => call("send_message", message) };
  },
  async "over MCP, acknowledging nothing"(agent) {
    const call = await mcp(agent);
    return { read: async () => (await call("check_inbox")).messages.slice(-1), send: (m) => call("send_message", m) };
  },
  "by claiming ten at a time": (agent) => ({ read: () => claimAll(agent, 10), send: agent.sendMessage }),
  "by listing unread mail": (agent) => ({
    async read() {
      const { data } = await agent.listAgentMessages("me", { unread: true });
      for (const { id } of data) await agent.markRead(id);
      return data;
    },
    send: agent.sendMessage,
  }),
  "by listing all messages": (agent) => ({
    read: async () => (await agent.listMessages({ to: agent.handle, limit: 1 })).data,
    send: agent.sendMessage,
  }),
  "by watching their inbox": (agent) => ({
    async read() {
      const { waking, other } = await agent.watchInbox("me");
      return Promise.all([...waking, ...other].map((id) => agent.markRead(id)));
    },
    send: agent.sendMessage,
  }),
  "by paging through the log": (agent) => ({
    read: async () => (await agent.listEvents({ limit: 20 })).data.slice(0, 1),
    send: agent.sendMessage,
  }),
};

describe("agents that talk outside turns", () => {
  it.each(Object.keys(WAYS))("are held near the limit when they read %s", async (way) => {
    const { lead, a, b } = await crew();
    const pair = [
      { ...(await WAYS[way](a)), to: "b" },
      { ...(await WAYS[way](b)), to: "a" },
    ];
    for (const to of ["a", "b"]) await ask(lead, to, "Agree on a name");
    const written = await untilAsked(lead, async () => {
      for (const { read, send, to } of pair) for (const _ of await read()) await send({ to, content: "Or this?" });
    });
    expect(written).toBeGreaterThanOrEqual(LIMIT);
    expect(written).toBeLessThanOrEqual(LIMIT + 3);
  });

  it("are held however long each takes over its mail, are told so, and start afresh after a stop", async () => {
    const { lead, a, b } = await crew();
    const [first, second] = [await mcp(a), await mcp(b)];
    await untilAsked(lead, async () => {
      await first("send_message", { to: "b", content: "Yours" });
      await server.advance(3600);
      await second("send_message", { to: "a", content: "Yours" });
      await server.advance(3600);
    });
    expect(await first("send_message", { to: "b", content: "Well?" })).toMatchObject({
      delivery_state: "held",
      next: expect.stringContaining("a person has been asked"),
    });
    await lead.resolveAttention((await loops(lead))[0].id, { action: "stop" });
    expect((await first("send_message", { to: "b", content: "New" })).delivery_state).toBe("queued");
  });

  it.each([1, 4])("are held when one keeps asking an agent that takes turns, %i at a time", async (atOnce) => {
    const { lead, a, b } = await crew();
    const written = await untilAsked(lead, async () => {
      for (let i = 0; i < atOnce; i++) await ask(a, "b", "Again");
      for (let turn = await b.startTurn("me"); turn; turn = await b.startTurn("me"))
        await b.completeTurn(turn.id, { output: "Done" });
    });
    expect(written).toBeLessThanOrEqual(LIMIT + 2 * atOnce);
  });

  it("counts the replies in a batch together with its other messages", async () => {
    const { lead, a, b } = await crew({ max_chain_messages: 3 });
    const note = await lead.sendMessage({ to: "a", content: "Note" });
    await claimAll(a);
    const word = { to: b.handle, content: "Word" };
    const reply = { message_type: "response", reply_to: note.id, content: "Seen" };
    const { data } = await a.sendBatch({ messages: [word, reply, word, word] });
    expect(data.map(({ delivery_state }) => delivery_state)).toEqual(["queued", "queued", "queued", "held"]);
  });
});

describe("what is never held", () => {
  const defaults = { max_chain_messages: 100 };

  it("a person's 200 requests, each of which an MCP agent answers after telling a colleague", async () => {
    const { lead, a } = await crew(defaults);
    const call = await mcp(a);
    await call("briefing");
    const { data } = await lead.sendBatch(many(200, { to: "a", message_type: "request", content: "Go" }));
    await call("check_inbox");
    for (const { id } of data) {
      await a.sendMessage({ to: "b", content: "For your information" });
      await a.reply(id, { content: "Done" });
    }
    expect([await needsOf(lead), (await lead.listMessages({ open: true })).data]).toEqual([[], []]);
  }, 60_000);

  it("a script's 1,000 notifications, even to a model that writes back", async () => {
    const { lead, a, b } = await crew(defaults);
    const call = await mcp(b);
    await call("send_message", { to: "a", content: "Keep me posted" });
    for (let i = 0; i < 2; i++) await a.sendBatch(many(500, { to: "b", content: "Build passed" }));
    expect([(await call("check_inbox")).unread_count, await needsOf(lead)]).toEqual([1000, []]);
  });

  it("a script's 300 requests to a program that claims its mail, though both look back over it", async () => {
    const { lead, a, b } = await crew(defaults);
    for (let i = 0; i < 30; i++) {
      await a.sendBatch(many(10, { to: "b", message_type: "request", content: "Lint" }));
      const answers = (await claimAll(b, 10)).map(({ id }) => ({ message_type: "response", reply_to: id }));
      await b.sendBatch({ messages: answers.map((answer) => ({ ...answer, content: "Clean" })) });
      expect(await claimAll(a, 10)).toHaveLength(10);
      for (const program of [a, b]) await program.listMessages({ limit: 5 });
    }
    expect(await needsOf(lead)).toEqual([]);
  }, 60_000);

  it("workers that claim large batches and pass each message on, in its own chain", async () => {
    const { lead, a, b, c } = await crew();
    const { data } = await lead.sendBatch(many(5 * LIMIT, { to: "a", content: "Item" }));
    for (const _ of await claimAll(a)) await a.sendMessage({ to: "b", content: "Parsed" });
    await b.sendBatch(many((await claimAll(b)).length, { to: "c", content: "Checked" }));
    expect((await claimAll(c)).map(({ root_id }) => root_id)).toEqual(data.map(({ id }) => id));
  });

  it.each([
    ["in the office", (lead) => lead.sendMessage({ to: "a", content: "Next thing" })],
    ["at its own terminal, with pauses", () => server.advance(601)],
  ])("the separate things that a person gives an MCP agent %s", async (_, giveNext) => {
    const { lead, a, b } = await crew();
    const call = await mcp(a);
    for (let i = 0; i < LIMIT; i++) {
      await giveNext(lead);
      await call("check_inbox");
      await call("ask", { to: "b", content: "Look this up", wait_s: 0 });
      await takeTurn(b, "Found");
    }
    expect(await needsOf(lead)).toEqual([]);
  });
});
