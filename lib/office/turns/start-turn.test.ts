import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { ask, begin, failNextTurn, takeTurn } from "@/test/teamwork/turns";

const server = useTestServer();
const contents = (turn) => turn.messages.map(({ content }) => content);

describe("starting a turn", () => {
  it("answers 204 with nothing to do, and 201 with the request to serve", async () => {
    const office = await server.office();
    const codex = await office.agent("codex");
    expect((await codex.raw("POST", "/agents/me/turns")).status).toBe(204);

    const request = await ask(office.lead, "codex", "Run the tests");
    const { status, body } = await codex.raw("POST", "/agents/codex/turns", { lease_s: 20 });
    expect(status).toBe(201);
    expect(body).toMatchObject({ request_id: request.id, attempt: 1, messages: [{ id: request.id }] });
    expect(Date.parse(body.lease_expires_at) - server.clock.now().getTime()).toBe(20_000);
    expect(await office.lead.getMessage(request.id)).toMatchObject({ status: "delivered" });
    expect(await office.lead.getAgent("codex")).toMatchObject({ status: "working" });
  });

  it("gives an agent one live turn, however many ask at once", async () => {
    const office = await server.office();
    const codex = await office.agent("codex");
    for (const task of ["one", "two", "three"]) await ask(office.lead, "codex", task);
    const turns = await Promise.all(Array.from({ length: 6 }, () => codex.startTurn("me")));
    expect(turns.filter(Boolean).map(contents)).toEqual([["one"]]);
  });

  it("serves one request a turn, the highest level first and then the oldest", async () => {
    const office = await server.office();
    const codex = await office.agent("codex");
    await ask(office.lead, "codex", "low", { priority: "low" });
    await ask(office.lead, "codex", "first");
    await ask(office.lead, "codex", "second");
    await ask(office.lead, "codex", "high", { priority: "high" });
    for (const task of ["high", "first", "second", "low"])
      expect(contents(await takeTurn(codex, "ok"))).toEqual([task]);
  });

  it.each([
    ["a high notification", { to: "codex", priority: "high" }],
    ["an urgent notification", { to: "codex", priority: "urgent" }],
    ["a critical broadcast", { severity: "critical" }],
  ])("starts for %s, and only logs the output", async (_, message) => {
    const office = await server.office();
    const codex = await office.agent("codex");
    const { id } = await office.lead.sendMessage({ content: "The build is red", ...message });
    const turn = await takeTurn(codex, "Noted.");
    expect(turn).toMatchObject({ request_id: null, messages: [{ id }], sent: [] });
    expect(await office.lead.getTurn(turn.id)).toMatchObject({ status: "completed", output: "Noted." });
  });

  it("lets ordinary mail wait for a turn, and ride along without spending an attempt", async () => {
    const office = await server.office({ settings: { retry_base_s: 0, max_attempts: 2 } });
    const codex = await office.agent("codex");
    const note = await office.lead.sendMessage({ to: "codex", content: "We use pnpm now" });
    await office.lead.sendMessage({ content: "Freeze on Friday", severity: "warning" });
    expect(await codex.startTurn("me")).toBeNull();

    await ask(office.lead, "codex", "Doomed");
    await failNextTurn(codex, "error");
    await failNextTurn(codex, "error");
    expect((await codex.getMessage(note.id)).deliveries).toMatchObject([{ state: "queued", attempt: 0 }]);

    await ask(office.lead, "codex", "Install");
    expect(contents(await takeTurn(codex, "Done"))).toEqual(["Install", "We use pnpm now", "Freeze on Friday"]);
    expect(await codex.getAgent("me")).toMatchObject({ unread_count: 0 });
  });

  it("bounds the mail that rides along, and brings the rest with later turns", async () => {
    const office = await server.office();
    const codex = await office.agent("codex");
    const notes = Array.from({ length: 30 }, (_, i) => ({ to: "codex", content: `note ${i} ${"x".repeat(50_000)}` }));
    await office.lead.sendBatch({ messages: notes });
    const prompts = [];
    for (const task of ["one", "two"]) {
      await ask(office.lead, "codex", task);
      prompts.push((await takeTurn(codex, "ok")).prompt);
    }
    for (const prompt of prompts) expect(prompt.length).toBeLessThan(30_000);
    expect(prompts.join().match(/note \d+/g)).toEqual(notes.map((_, i) => `note ${i}`));
  });

  it("wakes a waiting agent for new work, and when a retry comes due", async () => {
    const office = await server.office({ settings: { retry_base_s: 5 } });
    const codex = await office.agent("codex");
    const waiting = codex.startTurn("me", { wait_s: 50 });
    await server.settle();
    await ask(office.lead, "codex", "Go");
    await codex.failTurn((await waiting).id, { reason: "error" });

    const retry = codex.startTurn("me", { wait_s: 50 });
    await server.advance(5);
    expect(await retry).toMatchObject({ attempt: 2, after_error: true });
  });

  it("keeps turns to their own agent", async () => {
    const office = await server.office();
    const [codex, claude] = await office.agents("codex", "claude");
    await ask(office.lead, "codex", "Secret");
    await expect(claude.startTurn("codex")).rejects.toMatchObject({ status: 403 });
    await expect(office.lead.startTurn("codex")).rejects.toMatchObject({ status: 403 });

    const { id } = await begin(codex);
    await expect(claude.getTurn(id)).rejects.toMatchObject({ status: 404 });
    await expect(claude.completeTurn(id, { output: "Mine" })).rejects.toMatchObject({ status: 404 });
    await expect(office.lead.completeTurn(id, { output: "Mine" })).rejects.toMatchObject({ status: 403 });
    expect((await claude.listTurns({ agent: "codex" })).data).toEqual([]);
    expect((await office.lead.listTurns({ agent: "codex" })).data).toMatchObject([{ id }]);
  });
});
