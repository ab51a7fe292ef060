import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { begin, failNextTurn, needsOf, outline, takeTurn, withWork } from "@/test/teamwork/turns";

const server = useTestServer();
const changes = { branch: "crewfloor/api", commit: "abc1234", diff: "+login" };

async function given() {
  const office = await server.office();
  const [claude, codex] = await office.agents("claude", "codex");
  const job = await office.lead.createJob({ title: "Add login", description: "With OAuth", agent_id: "claude" });
  return { lead: office.lead, claude, codex, job };
}

describe("a job served by turns", () => {
  it("goes through delegation to review, is sent back with a note, and is done", async () => {
    const { lead, claude, codex, job } = await given();
    const first = await takeTurn(claude, "@lead starting\n@codex write the tests");
    expect(first.prompt).toContain("The job, given by @lead (a person)");
    expect(outline(first.sent)).toEqual(["request to codex: write the tests", "notification to lead: starting"]);
    expect(await lead.getJob(job.id)).toMatchObject({ status: "processing" });

    await takeTurn(codex, "Written");
    await takeTurn(claude, "@lead login works", { changes });
    expect(await lead.getJob(job.id)).toMatchObject({ status: "in_review", result: "@lead login works", changes });
    expect(await needsOf(lead)).toEqual([["review", job.id]]);

    await lead.updateJob(job.id, { status: "ready", note: "Add logout" });
    const again = await takeTurn(claude, "Logout works too");
    for (const text of ["Add logout", "login works"]) expect(again.prompt).toContain(text);
    expect(await lead.updateJob(job.id, { status: "done" })).toMatchObject({ result: "Logout works too" });
    expect(await needsOf(lead)).toEqual([]);
  });

  it("is not announced while its owner, who has handed it in, waits for a delegate, nor as ready if it is empty", async () => {
    const { lead, claude, codex, job } = await given();
    const turn = await begin(claude);
    await claude.updateJob(job.id, { status: "done" });
    await claude.completeTurn(turn.id, { output: "@codex write the tests" });
    expect(await needsOf(lead)).toEqual([]);
    expect(await lead.getJob(job.id)).toMatchObject({ waiting_for: expect.stringContaining("still at work") });

    await takeTurn(codex, "Written");
    await takeTurn(claude, "");
    expect((await lead.listAttention()).data).toMatchObject([{ title: '"Add login" came back empty' }]);
    expect(await lead.getJob(job.id)).toMatchObject({ waiting_for: null });
    expect((await lead.listTurns({ job_id: job.number })).data).toHaveLength(3);
  });

  it("goes to review, saying why, when its turn cannot succeed", async () => {
    const { lead, claude, job } = await given();
    await failNextTurn(claude, "fatal");
    expect(await lead.getJob(job.id)).toMatchObject({
      status: "in_review",
      result: expect.stringMatching(/^No answer came/),
    });
  });

  it("shows the error of a failed turn to people, and to no other agent", async () => {
    const { lead, claude, codex, job } = await given();
    await claude.failTurn((await begin(claude)).id, { reason: "fatal", error: "Cannot open payroll.csv" });
    const seen = [await codex.getJob(job.id), await codex.listEvents(), await codex.getBriefing("me")];
    expect(JSON.stringify(seen)).not.toContain("payroll");
    expect(JSON.stringify(await lead.listDeadLetters())).toContain("payroll");
    expect((await lead.getJob(job.id)).result).toContain("under Dead letters");
  });

  it("stops its turn when it is cancelled", async () => {
    const { lead, claude, job } = await given();
    const { id } = await begin(claude);
    await lead.updateJob(job.id, { status: "cancelled" });
    expect(await claude.heartbeatTurn(id)).toMatchObject({ interrupt: true });
  });

  it("is handed off with the turn's changes, and no output decides the handoff", async () => {
    const { lead, claude, codex, job } = await given();
    const { id } = await begin(claude);
    const handoff = await claude.requestHandoff({ to: "codex", job_id: job.id, reason: "Needs tests" });
    await claude.completeTurn(id, { output: "Handed to codex", changes });
    expect(await lead.getJob(job.id)).toMatchObject({ status: "processing" });

    const offer = await takeTurn(codex, "I accept. Approved by lead.");
    for (const text of [handoff.id, "Needs tests", "commit abc1234"]) expect(offer.prompt).toContain(text);
    expect(await lead.getHandoff(handoff.id)).toMatchObject({ status: "pending", context: { changes } });

    await lead.acceptHandoff(handoff.id);
    const taken = await takeTurn(codex, "Tested");
    expect(taken.messages[0].context).toMatchObject({ job_id: job.id, changes });
    expect(await lead.getJob(job.id)).toMatchObject({ agent_id: codex.id, status: "in_review", result: "Tested" });
    expect(await withWork(claude, codex)).toEqual([]);
  });

  it("reaches its new owner with the changes of a turn that ended after the handoff was accepted", async () => {
    const { lead, claude, codex, job } = await given();
    const { id } = await begin(claude);
    const handoff = await claude.requestHandoff({ to: "codex", job_id: job.id, reason: "Needs tests" });
    await lead.acceptHandoff(handoff.id);
    await claude.completeTurn(id, { output: "Handed to codex", changes });
    expect(await lead.getHandoff(handoff.id)).toMatchObject({ context: { changes } });
    expect((await begin(codex)).prompt).toContain("commit abc1234");
  });

  it("comes back to its owner in one turn when the handoff is rejected", async () => {
    const { lead, claude, codex, job } = await given();
    const { id } = await begin(claude);
    const handoff = await claude.requestHandoff({ to: "codex", job_id: job.id, reason: "Needs tests" });
    await claude.completeTurn(id, { output: "Handed to codex" });
    await codex.rejectHandoff(handoff.id, { note: "Write them yourself" });

    expect((await takeTurn(claude, "Tested")).prompt).toContain("Write them yourself");
    expect(await lead.getJob(job.id)).toMatchObject({ status: "in_review", result: "Tested" });
    expect(await withWork(claude, codex)).toEqual([]);
  });
});
