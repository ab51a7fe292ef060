// The API suites call route handlers without Next. These are the cases in which Next could change the result.
import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { type BuiltServer, expect } from "../fixtures";
import { metric, test } from "./rig/cluster";

async function post(server: BuiltServer, path: string, chunks: Uint8Array[]): Promise<[number, unknown]> {
  const headers = { authorization: `Bearer ${server.adminToken}` };
  const outgoing = request(server.url + path, { method: "POST", headers, agent: false });
  outgoing.setNoDelay();
  const answered = once(outgoing, "response");
  for (const chunk of chunks) await new Promise((done) => outgoing.write(chunk, () => setTimeout(done, 1)));
  outgoing.end();
  const [response] = await answered;
  return [response.statusCode, await json(response)];
}

test("a body is read exactly, however it is split, and refused when too large", async ({ server, office }) => {
  const path = `/api/offices/${office.slug}/messages`;
  const bytes = [...Buffer.from('{"content":"한글 😀"}')].map((byte) => Uint8Array.of(byte));
  expect(await post(server, path, bytes)).toMatchObject([201, { content: "한글 😀" }]);
  const large = Array(5).fill(Buffer.alloc(1024 * 1024, " "));
  expect(await post(server, path, large)).toMatchObject([413, { error: { code: "too_large" } }]);
});

test("an odd path gets the API's JSON error, never a page", async ({ server, office }) => {
  const headers = { authorization: `Bearer ${server.adminToken}` };
  for (const name of [
    "%E0%A4",
    "%00",
    "%25",
    "%2525",
    "a%2Fb",
    "%2E%2E%2F",
    "a%5Cb",
    "%5Bid%5D",
    "a.rsc",
    "😀",
    "a//b",
    "a/",
  ]) {
    const response = await fetch(`${server.url}/api/offices/${office.slug}/agents/${name}`, {
      headers,
      redirect: "manual",
    });
    expect([400, 403, 404], name).toContain(response.status);
    expect(await response.json(), name).toHaveProperty("error.code");
  }
});

test("a caller that hangs up during a wait claims nothing", async ({ server, office }) => {
  const lead = server.client.office(office.slug);
  const agent = server.as((await lead.createAgent({ handle: "a" })).token).office(office.slug);
  await expect.poll(() => metric(server, "subscribers")).toBe(0);
  const leaving = new AbortController();
  agent.claimInbox("me", { wait_s: 55 }, { signal: leaving.signal }).catch(() => {});
  await expect.poll(() => metric(server, "subscribers")).toBe(1);
  leaving.abort();
  await expect.poll(() => metric(server, "subscribers")).toBe(0);

  await lead.sendMessage({ to: "a", content: "still here" });
  expect((await agent.claimInbox("me")).data).toMatchObject([{ attempt: 1 }]);
});

test("every inline script of a page carries the nonce of its policy", async ({ server }) => {
  const response = await fetch(`${server.url}/login`);
  const nonce = /'nonce-(.+?)'/.exec(response.headers.get("content-security-policy") ?? "")?.[1];
  const inline = (await response.text()).match(/<script(?![^>]* src=)[^>]*>/g) ?? [];
  expect(inline.length).toBeGreaterThan(0);
  expect(inline.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
});
