import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { throughProxy } from "@/test/through-proxy";
import type { Handler, OfficeClient, WorkOptions } from ".";

const server = useTestServer({ clock: "real" });

function start(bot: OfficeClient, handler: Handler, options: WorkOptions = {}) {
  const stop = new AbortController();
  const [handled, errors] = [[] as string[], [] as unknown[]];
  const done = bot.work(
    (message, work) => {
      handled.push(message.content);
      return handler(message, work);
    },
    { signal: stop.signal, onError: (error) => errors.push(error), ...options },
  );
  onTestFinished(() => stop.abort());
  return { stop, done, handled, errors };
}

function gate() {
  const controller = new AbortController();
  return { opened: once(controller.signal, "abort").then(() => "done"), open: () => controller.abort() };
}

test("it answers requests, and acknowledges other mail without answering", async () => {
  const { office, bot } = await throughProxy(server);
  const note = await office.lead.sendMessage({ to: "bot", content: "fyi" });
  start(bot, ({ content }) => ({ content: content.toUpperCase(), data: { ok: true } }));
  expect((await office.lead.ask({ to: "bot", content: "hi" })).response).toMatchObject({
    content: "HI",
    data: { ok: true },
  });
  expect(await office.lead.getMessage(note.id)).toMatchObject({ delivery_state: "acked" });
  expect((await office.lead.listMessages({ from: "bot" })).data).toHaveLength(1);
});

test("each message is handled and answered once when a claim's, a reply's and an ack's answers are lost", async () => {
  const { office, bot, proxy } = await throughProxy(server);
  await office.lead.updateOffice({ settings: { max_attempts: 5 } });
  const request = await office.lead.sendMessage({ to: "bot", message_type: "request", content: "work" });
  const note = await office.lead.sendMessage({ to: "bot", content: "note" });
  proxy.plan(/reply/, "lose answer");
  proxy.plan(/ack$/, "lose answer");
  // Only the claim that is lost has a short lease, so that a slow machine cannot lapse the others.
  proxy.plan(/claim/, "lose answer");
  await expect(bot.claimInbox("me", { lease_s: 0.2 })).rejects.toThrow(/Cannot reach/);
  proxy.plan(/claim/, "lose request", { status: 503 });

  const { handled, stop, done } = start(bot, () => "done");
  await office.lead.awaitResponse(request.id);
  await expect.poll(async () => (await office.lead.getMessage(note.id)).delivery_state).toBe("acked");
  stop.abort();
  await done;
  expect(handled.sort()).toEqual(["note", "work"]);
  expect((await office.lead.listMessages({ from: "bot" })).data).toHaveLength(1);
  expect(proxy.unused()).toBe(0);
});

test("a message whose handler throws is tried again, then kept as a dead letter with the error", async () => {
  const { office, bot } = await throughProxy(server);
  const { errors } = start(bot, (_, { attempt }) => Promise.reject(new Error(`attempt ${attempt} failed`)));
  expect((await office.lead.ask({ to: "bot", content: "poison" })).outcome).toBe("failed");
  expect((await office.lead.listDeadLetters()).data).toMatchObject([{ error: "attempt 2 failed" }]);
  expect(errors).toHaveLength(2);
});

test("it renews the lease of long work, and aborts the handler when the request is cancelled", async () => {
  const { office, bot } = await throughProxy(server);
  const { id } = await office.lead.sendMessage({ to: "bot", message_type: "request", content: "long" });
  const aborted = gate();
  const { handled, errors } = start(bot, (_, { signal }) => once(signal, "abort").then(aborted.open), { lease_s: 9 });
  await expect.poll(() => handled).toEqual(["long"]);
  const expiry = async () => Date.parse((await office.lead.getMessage(id)).deliveries[0].lease_expires_at);
  const first = await expiry();
  await expect.poll(expiry, { interval: 200 }).toBeGreaterThan(first);
  await office.lead.cancelMessage(id);
  await aborted.opened;
  expect(errors).toEqual([]);
});

test("stopping finishes the messages in hand, and claims no more", async () => {
  const { office, bot } = await throughProxy(server);
  const messages = ["a", "b", "c"].map((content) => ({ to: "bot", message_type: "request", content }) as const);
  await office.lead.sendBatch({ messages });
  const finish = gate();
  const { handled, stop, done } = start(bot, () => finish.opened, { concurrency: 2 });
  await expect.poll(() => handled).toHaveLength(2);
  stop.abort();
  finish.open();
  await done;
  const { data } = await office.lead.listMessages({ to: "bot", order: "asc" });
  expect(data.map(({ status }) => status)).toEqual(["responded", "responded", "sent"]);
});

test("a replaced token ends it with a refusal", async () => {
  const { office, bot, proxy } = await throughProxy(server);
  const refused = expect(start(bot, () => "done").done).rejects.toMatchObject({ code: "unauthenticated" });
  await expect.poll(() => proxy.calls.at(-1)).toMatch(/claim/);
  await office.lead.rotateToken("bot");
  await refused;
});

test("a handler that returns empty text has answered, and is not run again", async () => {
  const { office, bot } = await throughProxy(server);
  const { handled } = start(bot, () => " ");
  expect((await office.lead.ask({ to: "bot", content: "hi" })).response).toMatchObject({ content: "(no output)" });
  expect(handled).toEqual(["hi"]);
});
