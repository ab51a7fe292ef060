import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { PlayedRunner } from "@/test/office/landing";
import { drain } from "@/test/office/mail";
import { needsOf } from "@/test/teamwork/turns";

const server = useTestServer();

async function setUp(repository = {}) {
  const office = await server.office();
  const runner = await PlayedRunner.start(office, "dev", repository);
  const report = (run, job, outcome, more = {}) =>
    office.lead.reportLanding(run.id, { job_ids: [job.id], outcome, ...more });
  return { office, lead: office.lead, runner, dev: runner.agent, report };
}

describe("an approval", () => {
  it("takes a job out of Needs you, and the job is done once it has landed, until it is sent back", async () => {
    const { lead, runner, report } = await setUp();
    const job = await runner.approved();
    expect(job).toMatchObject({ status: "in_review", landing: { state: "queued", approved_by: lead.id } });
    expect([await needsOf(lead), await lead.landJob(job.id, { commit: job.changes.commit.slice(0, 7) })]).toEqual([
      [],
      job,
    ]);
    const run = await runner.take("landing");
    expect(run.jobs).toMatchObject([
      { commit: job.changes.commit, agents: ["dev"], approved_by: "lead", interrupted: false },
    ]);
    await report(run, job, "moving");
    await report(run, job, "landed", { landed_commit: "abcdef1" });
    const landed = { status: "done", landing: { state: "landed", landed_commit: "abcdef1" } };
    expect(await lead.getJob(job.id)).toMatchObject(landed);

    const refused = { code: "conflict", message: expect.stringContaining("revert abcdef1") };
    for (const status of ["cancelled", "failed", "in_review"])
      await expect(lead.updateJob(job.id, { status })).rejects.toMatchObject(refused);
    expect(await lead.updateJob(job.id, { agent_id: "me", title: "Renamed" })).toMatchObject(landed);
    expect(await lead.sendBackJob(job.id, {})).toMatchObject({ status: "ready", landing: null });
    expect(await lead.updateJob(job.id, { status: "cancelled" })).toMatchObject({ status: "cancelled" });
  });

  it("is of one commit", async () => {
    const { lead, runner } = await setUp();
    const first = await runner.approved();
    await runner.answer(await lead.sendBackJob(first.id, {}));
    expect((await runner.check()).landing).toBeNull();
    await expect(lead.landJob(first.id, { commit: first.changes.commit })).rejects.toMatchObject({
      code: "stale_commit",
    });
    expect(await lead.startRun("dev", { kind: "landing" })).toBeNull();
  });

  it("keeps the owner from changing the job", async () => {
    const { runner, dev } = await setUp();
    await expect(dev.updateJob((await runner.approved()).id, { status: "processing" })).rejects.toMatchObject({
      status: 403,
    });
  });

  it("is refused with the remedy where the sandbox cannot land", async () => {
    const { runner } = await setUp({ cannot_land: "Set user.email." });
    await expect(runner.approved()).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining("Set user.email."),
    });
  });

  it.each([
    ["withdrawn", (lead, { id }) => lead.withdrawLanding(id)],
    ["ended by marking the job done", (lead, { id }) => lead.updateJob(id, { status: "done" })],
    ["ended by a send-back", (lead, { id }) => lead.sendBackJob(id, {})],
  ])("can be %s until the base begins to move, and not after", async (_, stop) => {
    const { lead, runner, report } = await setUp();
    const [early, late] = [await runner.approved(), await runner.approved()];
    const run = await runner.take("landing");
    await stop(lead, early);
    await expect(report(run, early, "moving")).rejects.toMatchObject({ status: 409 });
    expect((await report(run, late, "moving")).job_ids).toEqual([late.id]);
    await expect(stop(lead, late)).rejects.toMatchObject({ status: 409 });
  });
});

describe("the queue", () => {
  it("is in the order of approval, across the sandboxes of one repository, and has one run at a time", async () => {
    const { office, lead, runner } = await setUp();
    const twin = await PlayedRunner.start(office, "twin", { key: "dev" });
    const other = await PlayedRunner.start(office, "other", { key: "dev", recipe: "make" });
    const old = await runner.checked();
    const first = await twin.approved();
    await lead.landJob(old.id, { commit: old.changes.commit });
    await other.approved();
    await runner.approved();
    expect(await lead.startRun("other", { kind: "landing" })).toBeNull();
    expect((await runner.take("landing")).jobs.map(({ id }) => id)).toEqual([first.id, old.id]);
    expect(await lead.startRun("twin", { kind: "landing" })).toBeNull();
  });

  it("gives a dead runner's landing to the next, and says that it was interrupted", async () => {
    const { lead, runner, report } = await setUp();
    const job = await runner.approved();
    await report(await runner.take("landing"), job, "moving");
    await server.advance(61);
    expect((await lead.getJob(job.id)).landing.state).toBe("queued");
    expect((await runner.take("landing")).jobs).toMatchObject([{ id: job.id, interrupted: true }]);
  });

  it("sends back a job that conflicts, without its approval", async () => {
    const { lead, runner, dev, report } = await setUp();
    const job = await runner.approved();
    await report(await runner.take("landing"), job, "conflict", { output: "app.ts" });
    expect((await drain(dev))[0].content).toContain("conflicts with main");
    await runner.answer(job);
    expect(await runner.check()).toMatchObject({ status: "in_review", landing: null });
    expect(await needsOf(lead)).toEqual([["review", job.id]]);
  });

  it("shows a landing that waits or has failed in Needs you, and lands a failed one only when asked again", async () => {
    const { lead, runner, report } = await setUp();
    const job = await runner.approved();
    const run = await runner.take("landing");
    await report(run, job, "waiting", { output: "Commit or stash app.ts." });
    expect((await lead.listAttention()).data).toMatchObject([
      { kind: "landing", title: expect.stringContaining("Commit or stash") },
    ]);
    await report(run, job, "failed", { output: "The command was interrupted." });
    await lead.endRun(run.id);
    expect([await needsOf(lead), await lead.startRun("dev", { kind: "landing" })]).toEqual([
      [["landing", job.id]],
      null,
    ]);
    await lead.landJob(job.id, { commit: job.changes.commit });
    expect((await runner.take("landing")).jobs).toMatchObject([{ interrupted: false }]);
  });

  it("stops for Pause all, except for a landing that is moving the base", async () => {
    const { lead, runner, report } = await setUp();
    const [moving, next] = [await runner.approved(), await runner.approved()];
    const run = await runner.take("landing");
    await report(run, moving, "moving");
    await lead.updateOffice({ status: "paused" });
    expect((await lead.heartbeatRun(run.id)).job_ids).toEqual([moving.id]);
    await expect(report(run, next, "moving")).rejects.toMatchObject({ status: 409 });
  });
});
