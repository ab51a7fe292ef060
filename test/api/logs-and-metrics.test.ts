import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { signInBrowser, useTestServer } from "@/test/harness";

const server = useTestServer();

const linesOf = (id: string | null) =>
  server.logs.map((line) => JSON.parse(line)).filter((line) => line.request_id === id);

test("a request is logged as JSON under the id in its answer, or under a proxy's", async () => {
  const { lead } = await server.office();
  const id = (await lead.raw("GET", "/agents/me")).headers.get("x-request-id");
  await expect
    .poll(() => linesOf(id))
    .toMatchObject([{ method: "GET", route: "/api/offices/:id/agents/:agentId", status: 200 }]);
  await lead.raw("GET", "", undefined, { headers: { "x-request-id": "from-the-proxy" } });
  await expect.poll(() => linesOf("from-the-proxy")).toHaveLength(1);
});

test("a fault's cause goes to the log, and neither its text to the caller nor the message to the log", async () => {
  const { lead } = await server.office();
  const { db } = server.services;
  await db.execute(sql`alter table crewfloor.agent_messages add constraint planted check (false) not valid`);
  const answer = await lead.raw("POST", "/messages", { content: "confidential" });
  await db.execute(sql`alter table crewfloor.agent_messages drop constraint planted`);

  expect(answer).toMatchObject({ status: 500, body: { error: { code: "internal" } } });
  expect(JSON.stringify(answer.body)).not.toContain("planted");
  expect(linesOf(answer.body.error.details.request_id)[0].err.message).toContain("planted");
  expect(server.logs.join()).not.toContain("confidential");
  expect(server.faults.splice(0)).toHaveLength(1);
});

test("no credential reaches the log, even one sent in the wrong place", async () => {
  const { agent, path } = await server.office();
  const { token } = await agent("a");
  const { url } = await server.owner.createLoginLink();
  const browser = await signInBrowser(server, url);
  const halves = [browser.cookie.split("=")[1], browser["Crewfloor-Browser-Key"]];
  const secrets = [token, server.adminToken, new URL(url).hash.slice(1), ...halves];
  for (const secret of secrets) {
    for (const place of [
      `/${secret}`,
      `/api/${secret}`,
      `${path}/agents/${secret}`,
      `${path}/events?token=${secret}`,
    ]) {
      await server.raw("GET", place, { token: secret, headers: { ...browser, "x-request-id": secret } });
    }
  }
  server.runtime.log.warn({ err: new Error(`Refused ${token} at postgres://crew:hunter2@db/crew`) });
  await server.settle();
  for (const secret of [...secrets, "hunter2"]) expect(server.logs.join()).not.toContain(secret);
});

test("metrics give queue depth and age, dead letters, streams and latency, to the owner alone", async () => {
  const { lead, agent, member, slug } = await server.office({ settings: { max_attempts: 1 } });
  const a = await agent("a");
  for (const content of ["dies", "leased", "waits", "waits too"]) await lead.sendMessage({ to: "a", content });
  const [dying] = (await a.claimInbox("me", { limit: 2 })).data;
  await a.nackDelivery(dying.id, { lease: dying.lease });
  await server.advance(7);
  await a.stream();

  const { body } = await server.raw("GET", "/api/metrics", { token: lead.token });
  expect(body.split("\n")).toEqual(
    expect.arrayContaining([
      `crewfloor_queue_depth{office="${slug}",state="leased"} 1`,
      // The third tells the lead of the dead letter.
      `crewfloor_queue_depth{office="${slug}",state="queued"} 3`,
      `crewfloor_queue_oldest_age_seconds{office="${slug}"} 7`,
      `crewfloor_dead_letters{office="${slug}"} 1`,
      `crewfloor_search_backlog_messages{office="${slug}"} 5`,
      "crewfloor_open_streams 1",
      'crewfloor_http_request_duration_seconds_count{method="POST",route="/api/offices/:id/messages",status="201"} 4',
    ]),
  );
  expect((await server.raw("GET", "/api/metrics", { token: (await member("kim", "admin")).token })).status).toBe(403);
  expect((await server.raw("GET", "/api/metrics")).status).toBe(401);
});
