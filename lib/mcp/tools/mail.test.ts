import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { connectMcp } from "@/test/mcp-caller";

const server = useTestServer();

async function setUp() {
  const office = await server.office();
  const [ada, bob] = await office.agents("ada", "bob");
  return { office, lead: office.lead, ada, bob, ...(await connectMcp(server.url, ada.token)) };
}

test("arguments that arrive as strings are read as meant", async () => {
  const { lead, call } = await setUp();
  const sent = await call("send_message", {
    to: "bob",
    content: "30",
    priority: "7",
    requires_response: "false",
    context: '{"files":"[\\"a\\"]","pr_number":"30"}',
    data: '{"build":42}',
    subject: null,
  });
  expect(await lead.getMessage(sent.id)).toMatchObject({
    content: "30",
    priority: "high",
    data: { build: 42 },
    requires_response: false,
    context: { files: ["a"], pr_number: 30 },
  });
  const room = await call("open_room", { title: "T", participants: '["bob"]', private: "false", max_rounds: "30" });
  expect(await lead.getRoom(room.id)).toMatchObject({
    participant_handles: ["ada", "bob"],
    private: false,
    max_rounds: 30,
  });
});

test("of 500 unread messages it gives a page, and the rest stay unread until each is acknowledged", async () => {
  const { lead, call } = await setUp();
  const contents = Array.from({ length: 500 }, (_, i) => `${i} ${"x".repeat(100)}`);
  await lead.sendBatch({ messages: contents.map((content) => ({ to: "ada", content })) });
  const first = await call("check_inbox", { wait_s: "30" });
  expect(first).toMatchObject({ unread_count: 500, messages: { length: 20 } });
  expect(await call("check_inbox")).toEqual(first);

  const seen = [];
  for (let page = first; page.messages.length > 0; ) {
    seen.push(...page.messages.map(({ content }) => content));
    page = await call("check_inbox", { ack: JSON.stringify(page.messages.map(({ id }) => id)), limit: "500" });
    expect(page.unread_count).toBe(500 - seen.length);
  }
  expect(seen).toEqual(contents);
});

test("a wait whose caller has given up consumes nothing", async () => {
  const { lead, client, call } = await setUp();
  const stop = new AbortController();
  const asleep = server.clock.pending;
  const waiting = client.callTool({ name: "check_inbox", arguments: { wait_s: 50 } }, { signal: stop.signal });
  await expect.poll(() => server.clock.pending).toBeGreaterThan(asleep);
  stop.abort();
  await expect(waiting).rejects.toThrow();
  await lead.sendMessage({ to: "ada", content: "still yours" });
  expect(await call("check_inbox")).toMatchObject({ unread_count: 1, messages: [{ content: "still yours" }] });
});

test("a wait ends within 50 seconds, and says how to get the answer later", async () => {
  const { bob, call } = await setUp();
  const asking = call("ask", { to: "bob", content: "Slow one?", wait_s: 600 });
  const [{ message }] = (await bob.claimInbox("me", { wait_s: 50 })).data;
  await server.advance(50);
  expect(await asking).toMatchObject({
    outcome: "pending",
    next: expect.stringContaining(`"message_id":"${message.id}"`),
  });
  await bob.reply(message.id, { content: "Yes." });
  expect(await call("get_response", { message_id: message.id })).toMatchObject({ response: { content: "Yes." } });
});

test("an acknowledged request is still owed, a reply settles it, and a cancelled one leaves the inbox", async () => {
  const { lead, bob, call } = await setUp();
  const { id } = await lead.sendMessage({ to: "ada", message_type: "request", content: "Do it." });
  expect(await call("check_inbox", { ack: [id] })).toMatchObject({ messages: [], unread_count: 0 });
  expect((await call("briefing")).open_requests).toMatchObject([{ id, from_kind: "human", open: true }]);
  await call("reply", { message_id: id, content: "Done." });
  expect((await lead.getResponse(id)).response?.content).toBe("Done.");

  const asked = await call("ask", { to: "bob", content: "Never mind?", wait_s: 0 });
  await call("cancel", { message_id: asked.id });
  expect((await bob.claimInbox("me")).data).toEqual([]);
});

test("the briefing teaches the tools, and @handle lines only to an agent whose output is routed", async () => {
  const { lead, ada, call } = await setUp();
  expect((await call("briefing")).team_prompt).toContain("Only these tools reach a teammate.");
  await lead.sendMessage({ to: "ada", message_type: "request", content: "Do it." });
  await ada.startTurn("me");
  expect((await call("briefing")).team_prompt).toBe((await ada.getBriefing("me")).team_prompt);
});
