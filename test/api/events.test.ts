import { once } from "node:events";
import { connect } from "node:net";
import { describe, expect, test } from "vitest";
import { channel } from "@/lib/contract";
import { type TestStream, until, useTestServer } from "@/test/harness";

const server = useTestServer();

const seqs = (frames: object[]) => frames.flatMap((frame) => ("seq" in frame ? [frame.seq] : []));
const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const said = ({ frames }: TestStream) =>
  frames.flatMap((frame) =>
    frame.type === "agent_message" || frame.type === "agent_broadcast" ? [frame.data.content] : [],
  );

describe("the list", () => {
  test("is oldest first, and pages without a gap", async () => {
    const { lead, agents } = await server.office();
    await agents("a", "b", "c", "d");
    const { last_seq } = await lead.getOffice();
    const paged = [];
    for await (const event of lead.listEvents({ limit: 2 })) paged.push(event);
    expect(seqs(paged)).toEqual(range(1, last_seq));
    expect(seqs((await lead.listEvents({ after: 2 })).data)).toEqual(range(3, last_seq));
    expect(seqs((await lead.listEvents({ order: "desc", limit: 2 })).data)).toEqual([last_seq, last_seq - 1]);
  });
});

describe("a stream", () => {
  test("starts now, and frames each event with its number and type", async () => {
    const { lead, agent, path } = await server.office();
    await agent("a");
    const { last_seq } = await lead.getOffice();
    const headers = { authorization: `Bearer ${lead.token}`, accept: "text/event-stream" };
    const response = await server.fetch(`${server.url}${path}/events`, { headers });
    expect(response.headers.get("cache-control")).toContain("no-transform");
    expect(response.headers.get("x-accel-buffering")).toBe("no");

    await lead.sendMessage({ to: "a", content: "one\n\nid: 99\ndata: two" });
    const [event] = (await lead.listEvents({ after: last_seq })).data;
    let text = "";
    for await (const chunk of response.body as never as AsyncIterable<Uint8Array>) {
      text += Buffer.from(chunk);
      if (text.endsWith("}\n\n")) break;
    }
    expect(text).toBe(`:\n\nid: ${last_seq + 1}\nevent: agent_message\ndata: ${JSON.stringify(event)}\n\n`);
  });

  test("resumes after a cut and a restart with exactly what it missed, in order", async () => {
    const { lead, agent } = await server.office();
    const a = await agent("a");
    const first = await lead.stream();
    await a.sendMessage({ content: "before" });
    const { seq } = await first.next("agent_broadcast");
    await first.close();
    for (const content of ["one", "two", "three"]) await a.sendMessage({ content });
    await server.restart();

    const resumed = await lead.stream({ after: 0, headers: { "last-event-id": String(seq) } });
    await a.sendMessage({ to: "lead", content: "after" });
    await resumed.next("agent_message");
    expect(said(resumed)).toEqual(["one", "two", "three", "after"]);
  });

  test("has no gap and no repeat when it replays while others write", async () => {
    const { lead, agent } = await server.office();
    await agent("a");
    await lead.sendBatch({ messages: range(1, 250).map((n) => ({ to: "a", content: `old ${n}` })) });
    const writing = Promise.all(range(1, 40).map((n) => lead.sendMessage({ to: "a", content: `new ${n}` })));
    const streams = [];
    for (let i = 0; i < 4; i++) streams.push(await lead.stream({ after: 0 }));
    await writing;
    await lead.sendMessage({ content: "end" });
    for (const stream of streams) {
      const { seq } = await stream.next("agent_broadcast");
      expect(seqs(stream.frames)).toEqual(range(1, seq));
      await stream.close();
    }
  });

  test("gives an agent only what it may read, replayed or live", async () => {
    const { agents } = await server.office();
    const [a, , bystander] = await agents("a", "b", "bystander");
    await a.sendMessage({ to: "b", content: "private, replayed" });
    const stream = await bystander.stream({ after: 0 });
    await a.sendMessage({ to: "b", content: "private, live" });
    await a.sendMessage({ content: "public" });
    await stream.next("agent_broadcast");
    expect(said(stream)).toEqual(["public"]);
    expect(JSON.stringify(await bystander.listEvents())).not.toContain("private");
  });

  test("is narrowed to channels, named by id, handle or slug", async () => {
    const { lead, agents, slug } = await server.office();
    const [a] = await agents("a", "b", "c");
    const send = async (when: string) => {
      for (const to of ["a", "b", "c"]) await lead.sendMessage({ to, content: `${to} ${when}` });
    };
    await send("before");
    const wanted = [channel.agent(a.id), channel.agent("B"), channel.office(slug)];
    const stream = await lead.stream({ after: 0, channel: wanted });
    await send("after");
    await lead.sendMessage({ content: "all" });
    await stream.next("agent_broadcast");
    expect(said(stream)).toEqual(["a before", "b before", "a after", "b after", "all"]);
  });

  test("resets a cursor in the future or past retention, and goes on", async () => {
    const { lead, agent } = await server.office({ settings: { audit_retention_days: 1 } });
    await agent("a");
    await server.advance(2 * 86_400);
    for (const after of [1_000_000, 0]) {
      const { last_seq } = await lead.getOffice();
      const stream = await lead.stream({ after });
      expect((await stream.next("reset")).data).toEqual({ last_seq });
      await lead.sendMessage({ content: "next" });
      await stream.next("agent_broadcast");
      expect(seqs(stream.frames)).toEqual([last_seq + 1]);
    }
  });

  test("refuses a cursor that is not a number", async () => {
    const { lead } = await server.office();
    await expect(lead.stream({ headers: { "last-event-id": "soon" } })).rejects.toThrow(/400.*Last-Event-ID/);
  });

  test("keeps its agent online for as long as it is open", async () => {
    const { lead, agent } = await server.office();
    const stream = await (await agent("a")).stream();
    for (let i = 0; i < 6; i++) await server.advance(15);
    expect((await lead.getAgent("a")).status).toBe("idle");
    await stream.close();
    await server.advance(60);
    expect((await lead.getAgent("a")).status).toBe("offline");
  });

  test("carries changes of status as frames that are not in the log", async () => {
    const { lead, agent } = await server.office();
    const a = await agent("a");
    const stream = await lead.stream();
    await a.heartbeat("me", { status: "working" });
    expect((await stream.next("agent_status")).data).toEqual({ agent_id: a.id });
    expect(seqs(stream.frames)).toEqual([]);
  });

  test("drops a reader that has stopped reading, and keeps one that has not", async () => {
    await server.restart();
    const { lead, agent, path } = await server.office();
    await agent("a");
    const keeping = await lead.stream();
    const stalled = connect(Number(new URL(server.url).port), "127.0.0.1");
    stalled.write(
      `GET ${path}/events HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\nAuthorization: Bearer ${lead.token}\r\n\r\n`,
    );
    await once(stalled, "readable");
    const { streams } = server.runtime.metrics;
    expect(streams.open).toBe(2);

    const messages = range(1, 12).map(() => ({ to: "a", content: "x".repeat(250_000) }));
    let batches = 0;
    for (; streams.open === 2 && batches < 20; batches++) await lead.sendBatch({ messages });
    expect(streams.open).toBe(1);
    await once(stalled.resume(), "close");
    await until("the other has everything", () => said(keeping).length === batches * messages.length);
  });
});

describe("a stream ends at once", () => {
  test("when its token is replaced, and passes on nothing later", async () => {
    const { lead, agent } = await server.office();
    const a = await agent("a");
    const stream = await a.stream();
    await lead.rotateToken("a");
    await lead.sendMessage({ to: "a", content: "secret" });
    await stream.ended;
    expect(said(stream)).toEqual([]);
    await expect(a.stream()).rejects.toThrow(/401/);
  });

  test("when its agent or its member is removed, whatever its channels", async () => {
    const { lead, agent, member } = await server.office();
    const readers = [await agent("a"), await member("kim", "viewer")];
    const streams = await Promise.all(readers.map((reader) => reader.stream({ channel: ["collab:none"] })));
    await lead.removeAgent("a");
    await lead.removeMember("kim");
    await Promise.all(streams.map(({ ended }) => ended));
    for (const reader of readers) await expect(reader.stream()).rejects.toThrow(/401/);
  });

  test("when its member is demoted, but not when renamed", async () => {
    const { lead, member } = await server.office();
    const stream = await (await member("kim", "admin")).stream();
    await lead.updateMember("kim", { name: "Kim" });
    await stream.next("member_updated");
    await lead.updateMember("kim", { access: "viewer" });
    await stream.ended;
    expect((await stream.next("member_updated")).data.access).toBe("viewer");
  });

  test("when the server stops, which also releases a wait", async () => {
    const a = await (await server.office()).agent("a");
    const stream = await a.stream();
    const claim = a.claimInbox("me", { wait_s: 55 });
    await server.settle();
    await server.restart();
    await stream.ended;
    expect(await claim).toEqual({ data: [] });
  });
});
