import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readStream, startTestServer, type TestServer, useTestServer } from "@/test/harness";

const server = useTestServer();
const DAY_S = 86_400;

const open = (link: string, on: TestServer = server) =>
  on.raw("POST", "/api/session", { body: { code: new URL(link).hash.slice(1) } });

async function browser(link?: string, on: TestServer = server) {
  const answer = await open(link ?? (await on.owner.createLoginLink()).url, on);
  return { cookie: answer.headers.getSetCookie()[0]?.split(";")[0] ?? "", origin: on.url };
}

const sessionOf = async (headers: Record<string, string>) =>
  (await server.raw("GET", "/api/session", { headers })).body;

test("a link signs in once, with an HttpOnly cookie, and lands in its office", async () => {
  const { slug } = await server.office();
  const { url } = await server.owner.createLoginLink({ office: slug });
  await fetch(url);
  const answers = await Promise.all([open(url), open(url), open(url)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 401, 401]);
  const winner = answers.find(({ status }) => status === 201);
  expect(winner?.body).toMatchObject({ signed_in: true, owner: true, office: slug });
  expect(winner?.headers.get("set-cookie")).toMatch(/Max-Age=2592000; Path=\/; HttpOnly; SameSite=Lax$/);
});

test("a link lasts 15 minutes", async () => {
  const [early, late] = [await server.owner.createLoginLink(), await server.owner.createLoginLink()];
  await server.advance(899);
  expect((await open(early.url)).status).toBe(201);
  await server.advance(1);
  expect((await open(late.url)).body.error.message).toContain("expired");
});

test("a member's link grants that membership and no more, and an agent gets none", async () => {
  const [office, other] = [await server.office(), await server.office()];
  const kim = server.client((await office.member("kim", "viewer")).token);
  const headers = await browser((await kim.createLoginLink()).url);
  expect(await sessionOf(headers)).toMatchObject({ signed_in: true, owner: false, office: office.slug });
  expect((await server.raw("GET", other.path, { headers })).status).toBe(404);
  await expect(kim.createLoginLink({ office: other.slug })).rejects.toMatchObject({ status: 404 });
  await expect(server.client((await office.agent("a")).token).createLoginLink()).rejects.toMatchObject({ status: 403 });

  await office.lead.removeMember("kim");
  expect(await sessionOf(headers)).toMatchObject({ signed_in: false });
});

test("a cookie lasts 30 days from its last use", async () => {
  const headers = await browser();
  for (const _ of [1, 2]) {
    await server.advance(29 * DAY_S);
    const answer = await server.raw("GET", "/api/offices", { headers });
    expect([answer.status, answer.headers.get("set-cookie")]).toEqual([
      200,
      expect.stringContaining("Max-Age=2592000"),
    ]);
  }
  await server.advance(30 * DAY_S);
  expect((await server.raw("GET", "/api/offices", { headers })).status).toBe(401);
});

test("a write by cookie needs this server's origin", async () => {
  const { path } = await server.office();
  const { cookie } = await browser();
  const write = async (origin: object) =>
    (await server.raw("POST", `${path}/messages`, { body: { content: "x" }, headers: { cookie, ...origin } })).status;
  for (const origin of [{}, { origin: "null" }, { origin: "http://127.0.0.1:1" }])
    expect(await write(origin)).toBe(403);
  expect(await write({ origin: server.url })).toBe(201);
});

test("signing out ends that browser's streams at once, and no other's", async () => {
  const { path, lead } = await server.office();
  const [leaving, staying] = [await browser(), await browser()];
  const listen = async (headers: object) =>
    readStream(
      await server.fetch(`${server.url}${path}/events`, { headers: { ...headers, accept: "text/event-stream" } }),
    );
  const [ending, lasting] = [await listen(leaving), await listen(staying)];

  const answer = await server.raw("DELETE", "/api/session", { headers: leaving });
  expect(answer.headers.get("set-cookie")).toContain("Max-Age=0");
  await ending.ended;
  expect((await server.raw("GET", path, { headers: leaving })).status).toBe(401);
  await lead.sendMessage({ content: "still here" });
  await lasting.next("agent_broadcast");
  await lasting.close();
});

test("behind TLS, links use the public address and the cookie is Secure", async () => {
  const proxied = await startTestServer({
    env: { CREWFLOOR_PUBLIC_URL: "https://crew.example", CREWFLOOR_ADMIN_TOKEN: "given" },
  });
  onTestFinished(() => proxied.close());
  const { url } = await proxied.client("given").createLoginLink();
  expect(url).toMatch(/^https:\/\/crew\.example\/login#/);
  expect((await open(url, proxied)).headers.get("set-cookie")).toContain("Secure");
  expect(() => statSync(join(proxied.dataDir, "admin.token"))).toThrow("ENOENT");
});

test("the admin token is kept private, outlives its file, and is replaced by writing another", async () => {
  const file = join(server.dataDir, "admin.token");
  const first = server.adminToken;
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual([`${first}\n`, 0o600]);
  const agent = await (await server.office()).agent("a");
  const headers = await browser();

  rmSync(file);
  await server.restart();
  expect((await server.raw("GET", "/api/offices", { token: first })).status).toBe(200);

  writeFileSync(file, "replacement\n");
  await server.restart();
  expect((await server.raw("GET", "/api/offices", { token: first })).status).toBe(401);
  expect((await server.raw("GET", "/api/offices", { token: "replacement" })).status).toBe(200);
  expect(await sessionOf(headers)).toMatchObject({ signed_in: false });
  expect((await agent.getAgent("me")).id).toBe(agent.id);
});
