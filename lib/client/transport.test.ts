import { expect, test, vi } from "vitest";
import { useTestServer } from "@/test/harness";
import { throughProxy } from "@/test/through-proxy";
import { contract } from "../contract";
import { ConnectionError, createClient, isCrewfloorError } from ".";
import * as timing from "./timing";

const server = useTestServer();

test("every route is a method", () => {
  const methods = { ...server.owner, ...server.owner.office("any") };
  expect(Object.keys(contract).filter((name) => typeof methods[name] !== "function")).toEqual([]);
});

test("a send is stored once, wherever its connection is cut", async () => {
  const { office, bot, proxy } = await throughProxy(server);
  proxy.plan(/POST .*messages/, "lose request", "lose answer", { afterBytes: 40 }, { status: 502, body: "<html>" });
  const sent = await bot.sendMessage({ to: "lead", content: "once" });
  expect(proxy.unused()).toBe(0);
  expect((await office.lead.listMessages()).data).toMatchObject([{ id: sent.id, content: "once" }]);
});

test("two equal sends are two messages, unless they share a key", async () => {
  const { office, bot } = await throughProxy(server);
  for (const idempotencyKey of [undefined, undefined, "k", "k"])
    await bot.sendMessage({ content: "hi" }, { idempotencyKey });
  expect((await office.lead.listMessages()).data).toHaveLength(3);
});

test("a write that is not safe to repeat is reported, not repeated", async () => {
  const { office, proxy } = await throughProxy(server);
  proxy.plan(/token/, "lose answer");
  const lead = createClient({ url: proxy.url, token: server.adminToken }).office(office.slug);
  const error = await lead.rotateToken("bot").catch((error) => error);
  expect(error).toBeInstanceOf(ConnectionError);
  expect(error.neverSent).toBe(false);
  expect(proxy.calls).toHaveLength(1);
});

test("a retry waits as long as Retry-After says, and a very long one is thrown", async () => {
  const { bot, proxy } = await throughProxy(server);
  const pause = vi.spyOn(timing, "pause").mockResolvedValue();
  proxy.plan(/./, { status: 429, headers: { "retry-after": "42" } });
  await bot.sendMessage({ content: "hi" }).finally(() => {
    expect(pause.mock.calls.map(([ms]) => ms)).toEqual([42_000]);
    pause.mockRestore();
  });
  proxy.plan(/./, { status: 429, headers: { "retry-after": "3600" } });
  await expect(bot.getOffice()).rejects.toMatchObject({ code: "rate_limited", details: { retry_after_s: 3600 } });
});

test("a refusal is a typed error, and is not retried", async () => {
  const { bot, proxy } = await throughProxy(server);
  const error = await bot.sendMessage({ to: "laed", content: "hi" }).catch((error) => error);
  expect(isCrewfloorError(error)).toBe(true);
  expect(error).toMatchObject({ code: "unknown_agent", status: 404, details: { suggestions: ["lead"] } });
  expect(proxy.calls).toHaveLength(1);
});

test("a redirect or another server's page is never taken for success", async () => {
  const { bot, proxy } = await throughProxy(server);
  proxy.plan(/./, { status: 301, headers: { location: "/elsewhere" } }, { status: 200, body: "<html>" });
  await expect(bot.sendMessage({ content: "hi" })).rejects.toThrow(/redirects to \/elsewhere/);
  await expect(bot.sendMessage({ content: "hi" })).rejects.toThrow(/not as Crewfloor does/);
});

test("an id stays one segment of the path", async () => {
  const { office, bot } = await throughProxy(server);
  await office.agent("백엔드");
  expect((await bot.getAgent("백엔드")).handle).toBe("백엔드");
  await expect(bot.getAgent("lead?x=1#")).rejects.toMatchObject({ status: 404 });
  await expect(bot.getAgent("..")).rejects.toMatchObject({ code: "invalid_request" });
  const job = await bot.createJob({ title: "By its number" });
  expect(await bot.getJob(job.number)).toEqual(job);
});

test("iterating a list gives every item once, across pages and a cut", async () => {
  const { office, bot, proxy } = await throughProxy(server);
  const contents = ["1", "2", "3", "4", "5"];
  await office.lead.sendBatch({ messages: contents.map((content) => ({ to: "bot", content })) });
  proxy.plan(/cursor=/, { afterBytes: 100 });
  const seen = [];
  for await (const { content } of bot.listMessages({ limit: 2, order: "asc" })) seen.push(content);
  expect(seen).toEqual(contents);
  expect(proxy.unused()).toBe(0);
});

test("ask gets its answer though both the send and the wait are cut", async () => {
  const { office, bot, proxy } = await throughProxy(server);
  const oracle = await office.agent("oracle");
  proxy.plan(/POST .*messages/, "lose answer");
  proxy.plan(/response/, "lose answer");
  const asking = bot.ask({ to: "oracle", content: "Why?" });
  const [claim] = (await oracle.claimInbox("me", { wait_s: 50 })).data;
  await oracle.reply(claim.message.id, { content: "Because." });
  expect(await asking).toMatchObject({ id: claim.message.id, outcome: "responded", response: { content: "Because." } });
  expect((await oracle.claimInbox("me")).data).toEqual([]);
  expect(proxy.unused()).toBe(0);
});

test("aborting ends a wait with the caller's own reason", async () => {
  const { bot, proxy } = await throughProxy(server);
  const stop = new AbortController();
  const waiting = bot.claimInbox("me", { wait_s: 50 }, { signal: stop.signal });
  await expect.poll(() => proxy.calls).toHaveLength(1);
  stop.abort(new Error("enough"));
  await expect(waiting).rejects.toThrow(/^enough$/);
});
