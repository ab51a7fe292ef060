import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { answerTo, ask, begin, outline, takeTurn, withWork } from "@/test/teamwork/turns";

const server = useTestServer();

async function atWork(request = {}) {
  const office = await server.office();
  const [codex, claude] = await office.agents("codex", "claude");
  const asked = await ask(office.lead, "codex", "Migrate the schema", request);
  return { office, lead: office.lead, codex, claude, asked, turn: await begin(codex) };
}

describe("a turn's heartbeat", () => {
  it("keeps a long, silent turn alive", async () => {
    const { lead, codex, asked, turn } = await atWork();
    for (let beat = 0; beat < 5; beat++) {
      await server.advance(40);
      expect(await codex.heartbeatTurn(turn.id)).toMatchObject({ interrupt: false });
    }
    expect(await lead.getAgent("codex")).toMatchObject({ status: "working" });
    await codex.completeTurn(turn.id, { output: "Migrated" });
    expect(await answerTo(lead, asked)).toBe("Migrated");
  });

  it("streams activity and keeps the last 200 entries, all outside the log", async () => {
    const { lead, codex, turn } = await atWork();
    const { last_seq } = await lead.getOffice();
    const stream = await lead.stream();
    const steps = (from) => Array.from({ length: 150 }, (_, i) => ({ kind: "tool", text: `step ${from + i}` }));
    await codex.heartbeatTurn(turn.id, { activity: steps(0) });
    await codex.heartbeatTurn(turn.id, { activity: steps(150) });

    expect((await stream.next("turn_activity")).data.activity[0]).toEqual({ kind: "tool", text: "step 0" });
    await stream.close();
    const { activity } = await lead.getTurn(turn.id);
    expect([activity.length, activity[0].text, activity.at(-1).text]).toEqual([200, "step 100", "step 299"]);
    expect(await lead.getOffice()).toMatchObject({ last_seq });
  });

  it("stops a turn for urgent mail, runs that, then runs the first task again with no attempt spent", async () => {
    const { lead, codex, asked, turn } = await atWork();
    await ask(lead, "codex", "Soon", { priority: "high" }).then(({ id }) => lead.cancelMessage(id));
    const urgent = await ask(lead, "codex", "Production is down", { priority: "urgent" });
    expect(await codex.heartbeatTurn(turn.id)).toMatchObject({ interrupt: true, reason: "urgent" });
    await codex.failTurn(turn.id, { reason: "interrupted" });

    expect(await takeTurn(codex, "Rolled back")).toMatchObject({ request_id: urgent.id });
    expect(await takeTurn(codex, "Migrated")).toMatchObject({ request_id: asked.id, attempt: 1, after_error: false });
    expect([await answerTo(lead, urgent), await answerTo(lead, asked)]).toEqual(["Rolled back", "Migrated"]);
  });

  it.each([
    ["a normal turn for high mail", "normal", "high"],
    ["an urgent turn for more urgent mail", "urgent", "urgent"],
  ])("does not stop %s", async (_, serving, arriving) => {
    const { lead, codex, turn } = await atWork({ priority: serving });
    await ask(lead, "codex", "Another", { priority: arriving });
    expect(await codex.heartbeatTurn(turn.id)).toMatchObject({ interrupt: false });
  });

  it.each([
    ["the agent", (lead, paused) => lead.updateAgent("codex", { paused })],
    ["the office", (lead, paused) => lead.updateOffice({ status: paused ? "paused" : "active" })],
  ])("stops a turn when %s is paused, and starts none until it resumes", async (_, pause) => {
    const { lead, codex, asked, turn } = await atWork();
    await pause(lead, true);
    expect(await codex.heartbeatTurn(turn.id)).toMatchObject({ interrupt: true, reason: "paused" });
    await codex.failTurn(turn.id, { reason: "interrupted" });
    expect(await codex.startTurn("me")).toBeNull();

    const waiting = codex.startTurn("me", { wait_s: 50 });
    await server.settle();
    await pause(lead, false);
    expect(await waiting).toMatchObject({ request_id: asked.id, attempt: 1 });
  });
});

describe("cancelling work that has been delegated", () => {
  it("stops the turns at all three levels, which send nothing and never run again", async () => {
    const { office, lead, codex, claude, asked, turn } = await atWork();
    const gemini = await office.agent("gemini");
    const middle = await ask(codex, "claude", "Write the migration");
    const second = await begin(claude);
    const bottom = await ask(claude, "gemini", "List the tables");
    const third = await begin(gemini);

    await lead.cancelMessage(asked.id);
    for (const [agent, { id }] of [
      [codex, turn],
      [claude, second],
      [gemini, third],
    ]) {
      expect(await agent.heartbeatTurn(id)).toMatchObject({ interrupt: true, reason: "cancelled" });
    }
    await expect(ask(claude, "gemini", "One more")).rejects.toMatchObject({ status: 409 });
    expect(await codex.completeTurn(turn.id, { output: "@gemini carry on" })).toEqual({ messages: [] });
    await claude.failTurn(second.id, { reason: "interrupted" });
    await server.advance(400);

    expect(await withWork(codex, claude, gemini)).toEqual([]);
    for (const request of [asked, middle, bottom]) expect(await answerTo(lead, request)).toBe("cancelled");
    expect((await lead.listAttention()).data).toEqual([]);
  });

  it.each([
    ["giving a job", (codex) => codex.createJob({ title: "Carry on", agent_id: "claude" })],
    ["a handoff", (codex, { job }) => codex.requestHandoff({ to: "claude", job_id: job.id, reason: "Carry on" })],
    ["a reply", (codex, { note }) => codex.reply(note.id, { content: "Carry on", priority: "urgent" })],
  ])("lets a cancelled turn wake nobody by %s", async (_, wake) => {
    const { lead, codex, claude, asked, turn } = await atWork();
    const job = await codex.createJob({ title: "Migration", agent_id: "me" });
    const note = await claude.sendMessage({ to: "codex", content: "I am free" });
    await lead.cancelMessage(asked.id);
    await expect(wake(codex, { job, note })).rejects.toMatchObject({ status: 409 });
    expect(await withWork(claude)).toEqual([]);

    await codex.failTurn(turn.id, { reason: "interrupted" });
    await wake(codex, { job, note });
    expect(await withWork(claude)).toHaveLength(1);
  });

  it("counts someone else's cancellation of a delegation as its outcome", async () => {
    const { lead, codex, claude, asked, turn } = await atWork();
    const { messages } = await codex.completeTurn(turn.id, { output: "@claude write it" });
    await lead.cancelMessage(messages[0].id);

    const next = await takeTurn(codex, "I wrote it myself");
    expect(next.request_id).toBe(asked.id);
    expect(next.prompt).toContain("was cancelled: @lead cancelled it.");
    expect(outline(next.sent)).toEqual(["response to lead: I wrote it myself"]);
    expect(await withWork(claude)).toEqual([]);
  });
});
