import { randomUUID } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { describe, expect, it, vi } from "vitest";
import { destinations, offices } from "@/db/schema";
import { useTestServer } from "@/test/harness";
import { ALLOW_LOOPBACK, announce, listen, sendAfter, senderOf } from "@/test/office/sending";
import { ask, needsOf } from "@/test/teamwork/turns";

const server = useTestServer(ALLOW_LOOPBACK);

async function setUp(input = {}) {
  await server.services.db.delete(destinations);
  // Each announcement would look through the earlier tests' offices too.
  await server.services.db.update(offices).set({ status: "archived" });
  const office = await server.office({ name: "Shop", slug: `shop-${randomUUID().slice(0, 8)}` });
  const [ann, listener] = [await office.agent("ann"), await listen()];
  const hook = await office.lead.createWebhook({ url: listener.url, ...input });
  const say = (content) => office.lead.sendMessage({ content });
  const contents = () => listener.json().map(({ data }) => data.content);
  return { office, lead: office.lead, ann, listener, hook, say, contents };
}

const BROADCASTS = { events: ["agent_broadcast"] };

describe("a json webhook", () => {
  it("gets each item as the event that the log holds, signed with its secret", async () => {
    const { lead, ann, listener, hook } = await setUp();
    await ann.requestApproval({ title: "배포 🚀" });
    await sendAfter(server);

    const [{ text, headers }, ...others] = listener.received;
    const [event] = (await lead.listEvents({ order: "desc", limit: 1 })).data;
    vi.spyOn(Date, "now").mockReturnValueOnce(server.clock.now().getTime());
    expect(new Webhook(hook.secret).verify(text, headers)).toEqual(event);
    expect([event.type, event.data.title, others]).toEqual([
      "attention_opened",
      expect.stringContaining("배포 🚀"),
      [],
    ]);
  });

  it("keeps its order and its ids through failures and a restart, waiting longer each time", async () => {
    const { lead, listener, hook, say, contents } = await setUp(BROADCASTS);
    for (const content of ["one", "two"]) await say(content);
    listener.answer = () => 500;
    const tried = [];
    for (let second = 0; second < 8; second++) {
      await sendAfter(server, second && 1);
      tried.push(listener.received.length);
    }
    expect(tried).toEqual([1, 2, 2, 3, 3, 3, 3, 4]);
    expect(await lead.getWebhook(hook.id)).toMatchObject({ last_error: "It answered 500 Internal Server Error." });

    listener.answer = () => 200;
    await server.restart();
    await sendAfter(server, 8);
    expect(contents()).toEqual([...Array(5).fill("one"), "two"]);
    expect(new Set(listener.received.map(({ headers }) => headers["webhook-id"])).size).toBe(2);
    expect(await lead.getWebhook(hook.id)).toMatchObject({ last_error: null, failing_since: null });
    const { data } = await lead.listWebhookDeliveries(hook.id);
    expect(data.map(({ status_code }) => status_code)).toEqual([200, 200, 500, 500, 500, 500]);
  });

  it("waits for as long as Retry-After says", async () => {
    const { listener, say } = await setUp(BROADCASTS);
    listener.answer = () => [429, { "Retry-After": "30" }];
    await say("one");
    for (const seconds of [0, 29]) await sendAfter(server, seconds);
    expect(listener.received).toHaveLength(1);
    await sendAfter(server, 1);
    expect(listener.received).toHaveLength(2);
  });

  it("waits until the date that Retry-After names", async () => {
    const { listener, say } = await setUp(BROADCASTS);
    const dates = { Date: "Tue, 01 Jan 2030 09:00:00 GMT", "Retry-After": "Tue, 01 Jan 2030 09:00:30 GMT" };
    listener.answer = () => [503, dates];
    await say("one");
    for (const seconds of [0, 29]) await sendAfter(server, seconds);
    expect(listener.received).toHaveLength(1);
    await sendAfter(server, 1);
    expect(listener.received).toHaveLength(2);
  });

  it("needs a person while it fails, is turned off after a day, and then loses nothing", async () => {
    const { lead, listener, hook, say, contents } = await setUp(BROADCASTS);
    listener.answer = () => [503, { "Retry-After": "3600" }];
    await say("one");
    for (let hour = 0; hour < 5; hour++) await sendAfter(server, 3600);
    expect((await lead.listAttention()).data).toMatchObject([
      { kind: "webhook", id: hook.id, title: "A webhook is failing" },
    ]);
    for (let hour = 5; hour < 24; hour++) await sendAfter(server, 3600);
    expect(await lead.getWebhook(hook.id)).toMatchObject({ enabled: true });
    for (let hour = 24; hour < 27; hour++) await sendAfter(server, 3600);
    expect([(await lead.getWebhook(hook.id)).enabled, listener.received.length]).toEqual([false, 25]);

    await say("two");
    listener.answer = () => 200;
    await lead.resolveAttention(hook.id, { action: "resume" });
    await sendAfter(server);
    expect([contents().slice(25), await needsOf(lead)]).toEqual([["one", "two"], []]);
  });

  it("can be told to give up what it has missed", async () => {
    const { lead, hook, say, contents } = await setUp(BROADCASTS);
    await say("old");
    await lead.updateWebhook(hook.id, { skip_backlog: true });
    await say("new");
    await sendAfter(server);
    expect(contents()).toEqual(["new"]);
  });

  it("delays no other while it is slow, and is not taken up by a second sender", async () => {
    const { lead, listener, say, contents } = await setUp(BROADCASTS);
    const quick = await listen();
    await lead.createWebhook({ url: quick.url, ...BROADCASTS });
    let release = () => {};
    listener.answer = () => new Promise((resolve) => (release = () => resolve(200)));
    for (const content of ["one", "two"]) await say(content);

    const [first, second] = [senderOf(server), senderOf(server)];
    await first.run();
    await expect.poll(() => [quick.received.length, listener.received.length]).toEqual([2, 1]);
    await second.run();
    await second.settled();
    listener.answer = () => 200;
    release();
    await first.settled();
    expect(contents()).toEqual(["one", "two"]);
  });
});

describe("a chat webhook", () => {
  const HOSTILE = "<!channel> @everyone [Review](https://evil.example) <https://evil.example|Open>\u202e &amp;";

  async function told(format) {
    const { office, ann, listener } = await setUp({ format });
    const { id } = await ann.requestApproval({ title: HOSTILE, detail: "the detail" });
    await sendAfter(server, 3);
    expect(listener.received).toHaveLength(1);
    const [got] = listener.received;
    expect(got.text).not.toMatch(/the detail|https:\/\/evil|\u202e/);
    return { ...got, link: `${server.url}/office/${office.slug}/needs/${id}` };
  }

  it("gives Slack an agent's words as text, and one link", async () => {
    const { text, link } = await told("slack");
    const message = JSON.parse(text);
    expect(message.text.match(/<[^>]*>/g)).toEqual([`<${link}|Open>`]);
    expect(message.text).toMatch(/^Shop: .*&lt;!channel&gt; .* &amp;amp; </);
    expect(message.blocks).toEqual([
      { type: "section", text: { type: "plain_text", text: message.text.split(" <")[0], emoji: false } },
      { type: "context", elements: [{ type: "mrkdwn", text: `<${link}|Open>` }] },
    ]);
  });

  it("gives Discord no mention and no markup", async () => {
    const { text, link } = await told("discord");
    const { content, allowed_mentions } = JSON.parse(text);
    expect(allowed_mentions).toEqual({ parse: [] });
    expect(content.replace(/\\./g, "").match(/[<[(].*/g)).toEqual([`<${link}>`]);
  });

  it("gives ntfy the words in its body, and none in a header", async () => {
    const { text, headers, link } = await told("ntfy");
    expect([headers.click, headers.title, text]).toEqual([link, "Crewfloor", expect.stringContaining("<!channel>")]);
    expect(text).not.toContain("evil.example");
  });

  it("gets one line for a hundred items, and none for what was settled meanwhile", async () => {
    const { office, lead, ann, listener } = await setUp({ format: "ntfy" });
    const settled = await ask(ann, "lead", "Never mind");
    for (let second = 0; second < 5; second++) {
      await lead.createJobs({ jobs: Array(20).fill({ title: "Finished", status: "in_review" }) });
      await sendAfter(server, 1);
    }
    await ann.cancelMessage(settled.id);
    await sendAfter(server, 3);
    expect(listener.received).toMatchObject([
      {
        text: expect.stringMatching(/^Shop: 100 things need you/),
        headers: { click: `${server.url}/office/${office.slug}/needs` },
      },
    ]);

    const late = await ask(ann, "lead", "Nor this");
    await announce(server);
    await ann.cancelMessage(late.id);
    await sendAfter(server, 3);
    expect(listener.received).toHaveLength(1);
  });

  it("gets no message's text, whatever events it asks for", async () => {
    const { lead, listener, say } = await setUp({ format: "ntfy", events: ["*"] });
    await say("the text");
    await sendAfter(server, 3);
    await lead.createJob({ title: "Ship it", description: "the text" });
    await sendAfter(server, 3);
    expect(listener.received.map(({ text }) => text.replace(/ http.*/, ""))).toEqual([
      "Shop: agent broadcast",
      "Shop: job created: Ship it",
    ]);
  });
});

describe("a webhook's URL", () => {
  it("is called as it was given, though it has the form of a key, and is in no answer, event or log", async () => {
    const { lead } = await setUp();
    const listener = await listen();
    const key = `ghp_${"a1B2".repeat(9)}`;
    const hook = await lead.createWebhook({ url: `${listener.url}?auth=${key}` });
    listener.answer = () => 403;
    const seen = [await lead.testWebhook(hook.id)];
    expect(listener.received[0].path).toContain(key);
    await listener.close();
    seen.push(await lead.testWebhook(hook.id));
    expect(seen).toMatchObject([{ ok: false, status_code: 403 }, { error: "The connection was refused." }]);

    seen.push(await lead.listWebhooks(), await lead.listEvents(), await lead.listWebhookDeliveries(hook.id));
    const all = JSON.stringify([seen, server.logs]);
    for (const secret of [key, new URL(listener.url).pathname, hook.secret, "own words"])
      expect(all).not.toContain(secret);
  });

  it("is not followed to where it redirects", async () => {
    const { lead, listener, hook } = await setUp();
    const elsewhere = await listen();
    listener.answer = () => [307, { Location: elsewhere.url }];
    expect(await lead.testWebhook(hook.id)).toMatchObject({
      ok: false,
      error: expect.stringContaining("not followed"),
    });
    expect(elsewhere.received).toEqual([]);
  });

  it.each([
    [{ url: "ftp://127.0.0.1/" }, "https://"],
    [{ url: "hooks.example.com/a" }, "https://"],
    [{ events: ["atention_opened"] }, "Did you mean attention_opened?"],
  ])("%j is refused, and nothing is made", async (input, words) => {
    const { lead, listener } = await setUp();
    const refused = { status: 400, message: expect.stringContaining(words) };
    await expect(lead.createWebhook({ url: listener.url, ...input })).rejects.toMatchObject(refused);
    expect((await lead.listWebhooks()).data).toHaveLength(1);
  });
});
