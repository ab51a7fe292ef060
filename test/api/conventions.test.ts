import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { beforeEach, describe, expect, test } from "vitest";
import { type Actor, type TestOffice, useTestServer } from "@/test/harness";

const server = useTestServer();
let office: TestOffice;
let a: Actor;
let b: Actor;

beforeEach(async () => {
  office = await server.office();
  [a, b] = await office.agents("a", "bé");
});

const send = (body: unknown, headers?: Record<string, string>) => a.raw("POST", "/messages", body, { headers });
const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)]);

/** Sends each chunk in a packet of its own, with no declared length. */
async function sendInChunks(chunks: Uint8Array[]) {
  const headers = { authorization: `Bearer ${a.token}` };
  const outgoing = request(`${server.url}${office.path}/messages`, { method: "POST", headers, agent: false });
  outgoing.setNoDelay();
  const answered = once(outgoing, "response");
  for (const chunk of chunks) await new Promise((done) => outgoing.write(chunk, () => setTimeout(done, 1)));
  outgoing.end();
  const [response] = await answered;
  return { status: response.statusCode, body: await json(response) };
}

describe("read as meant", () => {
  test("an office by UUID or slug, and an agent by UUID, handle in any form, or me", async () => {
    for (const ref of [office.id, office.slug, office.slug.toUpperCase()]) {
      expect((await server.owner.office(ref).getOffice()).id).toBe(office.id);
    }
    for (const ref of [b.id, "BÉ", "@bé", "be\u0301", "me"]) expect((await b.getAgent(ref)).id).toBe(b.id);
  });

  test("null, enums in any case, and numbers and booleans in quotes", async () => {
    const answer = await send({
      to: "bé",
      content: "x",
      subject: null,
      priority: "HIGH",
      message_type: "Question",
      timeout_s: "30",
    });
    const deadline_at = new Date(server.clock.now().getTime() + 30_000).toISOString();
    expect(answer).toMatchObject({
      status: 201,
      body: { subject: null, priority: "high", message_type: "question", deadline_at },
    });
    expect((await send({ to: "bé", content: "x", requires_response: "false" })).body.message_type).toBe("notification");
  });

  test("a byte-order mark, curl's content type, and an empty body", async () => {
    const form = { "content-type": "application/x-www-form-urlencoded" };
    expect(await send('\ufeff{"content": "a=b&c"}', form)).toMatchObject({ status: 201, body: { content: "a=b&c" } });
    expect((await a.raw("POST", "/agents/me/heartbeat")).status).toBe(200);
  });

  test("Korean and an emoji that arrive a byte at a time", async () => {
    const bytes = [...Buffer.from('{"content":"한글 😀"}')].map((byte) => Uint8Array.of(byte));
    expect(await sendInChunks(bytes)).toMatchObject({ status: 201, body: { content: "한글 😀" } });
  });

  test("NUL and half an emoji become U+FFFD, in keys too", async () => {
    const { body } = await send('{"content":"a\\u0000b\u0000c\\ud83d","data":{"k\\u0000":["\\ude00"]}}');
    expect(await a.getMessage(body.id)).toMatchObject({
      content: "a\ufffdb\ufffdc\ufffd",
      data: { "k\ufffd": ["\ufffd"] },
    });
  });

  test("the caller's own ids may be repeated in the body", async () => {
    const answer = await send({ office_id: office.id, from_agent_id: a.id, to_agent_id: b.id, content: "x" });
    expect(answer).toMatchObject({ status: 201, body: { to_handle: "bé" } });
  });

  test("text of exactly 256 KiB", async () => {
    const content = "é".repeat(128 * 1024);
    expect((await send({ content })).body.content).toBe(content);
  });
});

describe("refused, with the cause and nothing stored", () => {
  const OTHER = "00000000-0000-4000-8000-000000000000";
  test.each<[string, unknown, number, RegExp]>([
    ["a mistyped field", { too: "bé", content: "x" }, 400, /"too".*"to"/],
    ["a missing field", {}, 400, /content/],
    ["a wrong type", { content: {} }, 400, /content/],
    ["an unknown enum value", { content: "x", priority: "asap" }, 400, /priority/],
    ["broken JSON", '{"content":', 400, /not JSON/],
    ["JSON that is no object", "[1]", 400, /object/],
    ["invalid UTF-8", Buffer.from('{"content":"\xff"}', "latin1"), 400, /UTF-8/],
    ["a long subject", { content: "x", subject: "s".repeat(201) }, 400, /subject.*200/],
    ["deep nesting", { content: "x", data: nested(33) }, 400, /32/],
    ["nesting that would overflow a stack", `{"content":"x","data":${"[".repeat(1e5)}${"]".repeat(1e5)}}`, 400, /32/],
    ["a long wait", { to: "bé", content: "x", wait_s: 56 }, 400, /wait_s.*55/],
    ["another sender", { content: "x", from_agent_id: OTHER }, 403, /from_agent_id/],
    ["another office", { content: "x", office_id: OTHER }, 403, /office_id/],
    ["large content", { content: `${"é".repeat(128 * 1024)}x` }, 413, /content.*256/],
    ["large data", { content: "x", data: ["d".repeat(256 * 1024)] }, 413, /data.*256/],
    ["a large body", " ".repeat(4 * 1024 * 1024 + 1), 413, /4 MiB/],
  ])("%s", async (_, body, status, message) => {
    const answer = await send(body);
    expect([answer.status, answer.body.error?.message]).toEqual([status, expect.stringMatching(message)]);
    expect((await office.lead.listMessages()).data).toEqual([]);
  });

  test("a large body that declares no length", async () => {
    const answer = await sendInChunks(Array(5).fill(Buffer.alloc(1024 * 1024, " ")));
    expect(answer).toMatchObject({ status: 413, body: { error: { code: "too_large" } } });
  });

  test("a batch of 501", async () => {
    const answer = await office.lead.raw("POST", "/messages/batch", { messages: Array(501).fill({ content: "x" }) });
    expect([answer.status, answer.body.error.message]).toEqual([400, expect.stringContaining("500")]);
  });

  test.each(["limit=501", "limit=0", "limit=x", "limit=1&limit=2", "order=up", "cursor=%27", "since=then", "lmit=5"])(
    "the query %s",
    async (query) => {
      const { status, body } = await a.raw("GET", `/messages?${query}`);
      expect([status, body.error.message]).toEqual([400, expect.stringContaining(query.slice(0, query.indexOf("=")))]);
    },
  );

  test("an unknown path, a wrong method and a broken escape, all in JSON", async () => {
    for (const path of ["/api", "/api/nothing", `${office.path}/messages//thread`]) {
      expect(await server.raw("GET", path)).toMatchObject({ status: 404, body: { error: { code: "not_found" } } });
    }
    const wrong = await a.raw("DELETE", "/messages/batch");
    expect([wrong.status, wrong.body.error.code, wrong.headers.get("allow")]).toEqual([
      405,
      "method_not_allowed",
      "POST",
    ]);
    expect(await a.raw("GET", "/agents/%E0%A4")).toMatchObject({
      status: 400,
      body: { error: { code: "invalid_request" } },
    });
  });

  test("no credential, a wrong one, and another office's", async () => {
    for (const token of [undefined, "wrong", `${a.token}x`, a.token.replace(/\.[^.]+$/, ".")]) {
      const { status, headers } = await server.raw("GET", office.path, { token });
      expect([status, headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
    }
    expect((await server.raw("GET", (await server.office()).path, { token: a.token })).status).toBe(404);
  });
});

test("a list is newest first, 50 at a time, and turns with order=asc", async () => {
  const contents = Array.from({ length: 51 }, (_, n) => String(n));
  await office.lead.sendBatch({ messages: contents.map((content) => ({ to: "a", content })) });
  const first = await a.listMessages();
  expect(first.data.map(({ content }) => content)).toEqual(contents.slice(1).reverse());
  expect(await a.listMessages({ cursor: first.next_cursor ?? "" })).toMatchObject({
    data: [{ content: "0" }],
    next_cursor: null,
  });
  expect((await a.listMessages({ order: "asc", limit: 500 })).data.map(({ content }) => content)).toEqual(contents);
});

test("an idempotency key gives one caller the first result for 24 hours, and refuses another body", async () => {
  const headers = { "idempotency-key": "k" };
  const first = await send({ to: "lead", content: "x" }, headers);
  await server.advance(86_399);
  expect(await send({ content: "x", to: "lead" }, headers)).toMatchObject({ status: 200, body: first.body });
  expect((await send({ to: "lead", content: "y" }, headers)).body.error.code).toBe("idempotency_mismatch");
  expect((await b.raw("POST", "/messages", { to: "lead", content: "x" }, { headers })).status).toBe(201);
  await server.advance(2);
  expect((await send({ to: "lead", content: "y" }, headers)).status).toBe(201);
});
