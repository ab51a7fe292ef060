import { once } from "node:events";
import { get } from "node:http";
import { LIMITS } from "@/lib/contract/limits";
import { readStream } from "@/test/harness/stream";
import { startNginx } from "@/test/services/nginx";
import { expect, startServer } from "../fixtures";
import { metric, test } from "./rig/cluster";

test("events are not held back by compression, directly or behind nginx", async ({ server, office, afterwards }) => {
  const nginx = await startNginx([server.url]);
  afterwards(nginx.close);
  const headers = {
    authorization: `Bearer ${server.adminToken}`,
    accept: "text/event-stream",
    "accept-encoding": "gzip",
  };
  for (const url of [server.url, nginx.url]) {
    const stream = await readStream(await fetch(`${url}/api/offices/${office.slug}/events`, { headers }));
    // Each is far too small to fill a buffer, and the next is not sent until it has arrived.
    for (const content of ["one", "two", "three"]) {
      await server.client.office(office.slug).sendMessage({ content });
      expect((await stream.next("agent_broadcast")).data.content).toBe(content);
    }
    await stream.close();
  }
});

test("the manual's nginx lets the largest file through", async ({ server, office, afterwards }) => {
  const nginx = await startNginx([server.url]);
  afterwards(nginx.close);
  const response = await fetch(`${nginx.url}/api/offices/${office.slug}/files?name=largest`, {
    method: "POST",
    headers: { authorization: `Bearer ${server.adminToken}` },
    body: new Uint8Array(LIMITS.fileBytes),
  });
  expect(response.status).toBe(201);
  expect(await response.json()).toMatchObject({ size: LIMITS.fileBytes });
});

test("a reader that has stopped reading is dropped", async ({ server, office }) => {
  const headers = { authorization: `Bearer ${server.adminToken}`, accept: "text/event-stream" };
  await expect.poll(() => metric(server, "open_streams")).toBe(0);
  const [stalled] = await once(get(`${server.url}/api/offices/${office.slug}/events`, { headers }), "response");
  const cut = once(stalled, "error");

  const messages = Array(12).fill({ content: "x".repeat(250_000) });
  for (let batches = 0; batches < 20 && (await metric(server, "open_streams")) > 0; batches++) {
    await server.client.office(office.slug).sendBatch({ messages });
  }
  expect(await metric(server, "open_streams")).toBe(0);
  stalled.resume();
  await cut;
});

test("5,000 reconnections leave no handle and no subscriber behind", async ({ afterwards, databaseUrl }) => {
  test.setTimeout(600_000);
  const server = await startServer({ env: { DATABASE_URL: databaseUrl, CREWFLOOR_POOL_SIZE: "2" } });
  afterwards(server.stop);
  const headers = { authorization: `Bearer ${server.adminToken}`, accept: "text/event-stream" };
  async function reconnect(times: number): Promise<void> {
    for (let n = 0; n < times; n++) {
      const request = get(`${server.url}/api/offices/main/events`, { headers, agent: false }).on("error", () => {});
      // Every tenth hangs up while the server is still setting the stream up.
      if (n % 10 === 0) await once(request, "finish");
      else expect((await once(request, "response"))[0].on("error", () => {}).statusCode).toBe(200);
      request.destroy();
    }
  }
  const eightAtOnce = (times: number) => Promise.all(Array.from({ length: 8 }, () => reconnect(times / 8)));
  const listeners = async () => [await metric(server, "open_streams"), await metric(server, "subscribers")];

  await eightAtOnce(16);
  await expect.poll(listeners).toEqual([0, 0]);
  const handles = await metric(server, "open_handles");
  await eightAtOnce(5000);
  await expect.poll(listeners).toEqual([0, 0]);
  await expect.poll(() => metric(server, "open_handles")).toBeLessThanOrEqual(handles);
  expect((await server.stop()).stderr).toBe("");
});
