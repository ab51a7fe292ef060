import { expect, onTestFinished, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { throughProxy } from "@/test/through-proxy";
import type { EventOptions, OfficeClient } from ".";

const server = useTestServer();

/** Collects the text of each message, and the type of each reset, in the background. */
function listen(office: OfficeClient, options: EventOptions = {}) {
  const stop = new AbortController();
  const [heard, statuses] = [[] as string[], [] as string[]];
  const ended = (async () => {
    for await (const frame of office.events({ signal: stop.signal, onStatus: (s) => statuses.push(s), ...options })) {
      if (frame.type === "agent_message") heard.push(frame.data.content);
      if (frame.type === "reset") heard.push("reset");
    }
  })();
  onTestFinished(() => stop.abort());
  return { heard, statuses, ended, stop };
}

test("a stream cut in the middle of frames and characters loses and repeats nothing", async () => {
  const { office, bot, proxy } = await throughProxy(server);
  const contents = Array.from({ length: 30 }, (_, i) => `${i} ${"한😀".repeat(100)}`);
  await office.lead.sendBatch({ messages: contents.map((content) => ({ to: "bot", content })) });
  const cuts = [1, 700, 2501, 3002, 4003, 5004, 6005].map((afterBytes) => ({ afterBytes }));
  proxy.plan(/events/, "lose request", ...cuts, { status: 503 });

  const { heard, ended, stop } = listen(bot, { after: 0 });
  await expect.poll(() => heard.length).toBeGreaterThanOrEqual(30);
  await office.lead.sendMessage({ to: "bot", content: "last" });
  await expect.poll(() => heard.at(-1)).toBe("last");
  expect(heard).toEqual([...contents, "last"]);
  expect(proxy.unused()).toBe(0);
  stop.abort();
  await ended;
});

test("a stream that starts now misses nothing if the server restarts before its first event", async () => {
  const { office, bot, proxy } = await throughProxy(server);
  await office.lead.sendMessage({ to: "bot", content: "before" });
  const { heard, statuses } = listen(bot);
  await expect.poll(() => statuses).toEqual(["connected"]);
  proxy.plan(/events/, "lose request", "lose request");
  await server.restart();
  for (const content of ["a", "b", "c"]) await office.lead.sendMessage({ to: "bot", content });
  await expect.poll(() => heard).toEqual(["a", "b", "c"]);
  expect(statuses).toEqual(["connected", "disconnected", "connected"]);
});

test("a connection that falls silent is replaced", async () => {
  const { office, bot, proxy } = await throughProxy(server);
  await office.lead.sendMessage({ to: "bot", content: "through" });
  proxy.plan(/events/, { afterBytes: 1, silent: true });
  const { heard } = listen(bot, { after: 0, silenceMs: 1500 });
  await expect.poll(() => heard).toEqual(["through"]);
  expect(proxy.unused()).toBe(0);
});

test("a cursor that cannot be served gives one reset, and the stream goes on", async () => {
  const { office, bot } = await throughProxy(server);
  const { heard } = listen(bot, { after: 9999 });
  await expect.poll(() => heard).toEqual(["reset"]);
  await server.restart();
  await office.lead.sendMessage({ to: "bot", content: "next" });
  await expect.poll(() => heard).toEqual(["reset", "next"]);
});

test("a replaced token ends the stream with a refusal", async () => {
  const { office, bot } = await throughProxy(server);
  const { statuses, ended } = listen(bot);
  const refused = expect(ended).rejects.toMatchObject({ code: "unauthenticated" });
  await expect.poll(() => statuses).toEqual(["connected"]);
  await office.lead.rotateToken("bot");
  await refused;
});
