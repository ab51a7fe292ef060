import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";
import { type CallTool, connectMcp, type ToolResult } from "@/test/mcp-caller";

const server = useTestServer();

/** Exactly 256 KiB, of what grows most when it is escaped. */
const HUGE = Array.from({ length: 16_384 }, (_, i) => `${String(i).padStart(5, "0")}"\\\n\u0001한😀`).join("");

async function setUp() {
  const office = await server.office();
  const [ada, bob] = await office.agents("ada", "bob");
  return { office, lead: office.lead, bob, ...(await connectMcp(server.url, ada.token)) };
}

/** Follows the calls that a cut field names, as a model would. `call` throws on a result that is too large. */
async function restOf(call: CallTool, view: ToolResult, field: string): Promise<string> {
  let text = "";
  for (let next = view.cut[field]; next; ) {
    const [, name, args] = /^(\w+) (.*)$/.exec(next) ?? [];
    const more = await call(name, JSON.parse(args));
    text += more.text;
    next = more.next;
  }
  return text;
}

const wholeText = async (call: CallTool, view: ToolResult, field: string) =>
  view[field] + (await restOf(call, view, field));

async function wholeList(call: CallTool, view: ToolResult, field: string) {
  const lines = (await restOf(call, view, field)).trimEnd().split("\n");
  return [...view[field], ...lines.map((line) => JSON.parse(line))];
}

test("an answer of 256 KiB can be read whole", async () => {
  expect(Buffer.byteLength(HUGE)).toBe(256 * 1024);
  const { bob, call } = await setUp();
  const { id } = await call("ask", { to: "bob", content: HUGE, wait_s: 0 });
  const data = { rows: "r".repeat(100_000) };
  await bob.reply(id, { content: HUGE, data });

  const { response } = await call("get_response", { message_id: id });
  expect(await wholeText(call, response, "content")).toBe(HUGE);
  expect(JSON.parse(await wholeText(call, response, "data"))).toEqual(data);
  expect((await call("check_inbox")).messages).toMatchObject([
    { id: response.id, cut: { content: expect.any(String) } },
  ]);
});

test("a room with messages, a task and proposals of 256 KiB can be read whole", async () => {
  const { bob, call } = await setUp();
  const { id: session_id } = await bob.openRoom({ title: "Big", mode: "swarm", participants: ["ada"], task: HUGE });
  await bob.postInRoom(session_id, { content: HUGE });
  await bob.propose(session_id, { content: HUGE });
  const room = await call("read_room", { session_id });
  expect(await wholeText(call, room, "task")).toBe(HUGE);
  expect(await wholeText(call, room.messages[0], "content")).toBe(HUGE);
  expect(await wholeList(call, room, "proposals")).toMatchObject([{ handle: "bob", content: HUGE }]);
});

test("a long transcript is paged with nothing skipped", async () => {
  const { bob, call } = await setUp();
  const { id: session_id } = await bob.openRoom({ title: "Long", participants: ["ada"] });
  const contents = Array.from({ length: 25 }, (_, i) => `${i} ${"word ".repeat(400)}`);
  for (const content of contents) await bob.postInRoom(session_id, { content });
  const seen = [];
  let cursor: string | undefined;
  do {
    const page = await call("read_room", { session_id, cursor, limit: 500 });
    seen.unshift(...page.messages.map(({ content }) => content));
    cursor = page.next_cursor;
  } while (cursor);
  expect(seen).toEqual(contents);
});

test("a briefing of over 256 KiB can be read whole", async () => {
  const { lead, call } = await setUp();
  await lead.updateAgent("ada", { system_prompt: HUGE });
  await lead.createJob({ title: "Big", description: HUGE, agent_id: "ada" });
  const messages = Array.from({ length: 40 }, () => ({
    to: "ada",
    message_type: "request",
    content: "x".repeat(5000),
  }));
  const { data: sent } = await lead.sendBatch({ messages });

  const briefing = await call("briefing");
  expect((await wholeText(call, briefing, "team_prompt")).slice(-HUGE.length)).toBe(HUGE);
  expect(await wholeText(call, briefing.jobs[0], "description")).toBe(HUGE);
  const requests = await wholeList(call, briefing, "open_requests");
  expect(requests.slice(1).map(({ id }) => id)).toEqual(sent.map(({ id }) => id));
});

test("it reads nothing that the agent may not", async () => {
  const { lead, bob, call } = await setUp();
  const secret = await lead.sendMessage({ to: "bob", content: "secret" });
  const room = await bob.openRoom({ title: "Closed", private: true, task: "secret" });
  const { seq } = await bob.postInRoom(room.id, { content: "secret" });
  for (const source of [
    { kind: "message", id: secret.id, field: "content" },
    { kind: "room", id: room.id, field: "task" },
    { kind: "room_message", id: `${room.id}/${seq}`, field: "content" },
    { kind: "agent", id: "bob", field: "system_prompt" },
    { kind: "agent", id: "bob", field: "constructor" },
  ]) {
    const result = await call("read_more", source);
    expect(result.isError).toBe(true);
    expect(JSON.stringify(result)).not.toContain("secret");
  }
});
