import { eq } from "drizzle-orm";
import { expect, it, vi } from "vitest";
import { destinations } from "@/db/schema";
import { useTestServer } from "@/test/harness";
import { commandsFor, rowsOf } from "@/test/harness/commands";
import { answerJob, giveJob, offer } from "@/test/office/jobs";
import { PlayedRunner } from "@/test/office/landing";
import { ask, begin, failNextTurn, takeTurn } from "@/test/teamwork/turns";

const server = useTestServer({ env: { CREWFLOOR_OUTBOUND_ALLOW: "127.0.0.1" } });

async function setUp(settings = {}) {
  const office = await server.office({ settings });
  const [ada, bo] = await office.agents("ada", "bo");
  const { run } = commandsFor(server, office);
  const idsOf = async (kind) => rowsOf(await run(`needs --kind ${kind}`)).map(([id]) => id);
  /** Reads the first item of a kind in full, and settles it by its short id. */
  async function settle(kind, ...words) {
    const [id, ...others] = await idsOf(kind);
    const shown = await run(["needs", id], { columns: 80 });
    expect(shown).toMatchObject({ code: 0, stdout: expect.stringContaining(`\n${words[0]}`) });
    const { code, stderr } = await run(["decide", id, ...words]);
    expect([kind, code, code ? stderr : ""]).toEqual([kind, 0, ""]);
    expect(await idsOf(kind)).toEqual(others);
    return shown.stdout;
  }
  return { office, lead: office.lead, ada, bo, run, idsOf, settle };
}

it("shows and settles questions, urgent mail, approvals and handoffs", async () => {
  const { lead, ada, bo, run, settle } = await setUp();
  const question = await ask(ada, "lead", "Which port?", {
    message_type: "question",
    choices: ["80", "8080"],
    priority: "urgent",
  });
  const wrong = await run(`decide ${question.id.slice(0, 5)} allow`);
  expect(wrong).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/question item takes: answer TEXT.*urgent item takes: seen/),
  });
  for (const words of ["answer", "seen with text", "constructor"])
    expect((await run(`decide ${question.id} ${words}`)).code).toBe(2);
  await settle("urgent", "seen");
  expect(await settle("question", "answer", "Use", "8080")).toContain("│ 8080");
  expect((await ada.getResponse(question.id)).response.content).toBe("Use 8080");
  expect((await run(`decide ${question.id} answer Again`)).code).toBe(4);
  expect((await run("decide 1 done")).stderr).toContain("too short");

  for (const [action, status, scope] of [
    ["allow", "allowed", "once"],
    ["deny", "denied", "once"],
    ["always", "allowed", "always"],
  ]) {
    const { id } = await ada.requestApproval({ title: "Run", detail: "ls \x1b]0;rm\x07" });
    expect((await run(`decide ${id} never`)).code).toBe(2);
    expect(await settle("approval", action, "Why")).toContain("ls ^[]0;rm^G");
    expect(await ada.getApproval(id)).toMatchObject({ status, scope, note: "Why" });
  }

  for (const [action, agent_handle] of [
    ["reject", "ada"],
    ["accept", "bo"],
  ]) {
    const job = await ada.createJob({ title: "Login", agent_id: "me" });
    await offer(ada, bo, job);
    expect(await settle("handoff", action)).toContain("Needs tests");
    expect(await lead.getJob(job.id)).toMatchObject({ agent_handle });
  }
});

it("tells apart dead letters, whose ids begin alike", async () => {
  const { lead, ada, run, idsOf, settle } = await setUp();
  await lead.sendBatch({
    messages: ["One", "Two"].map((content) => ({ to: "ada", content, message_type: "request" })),
  });
  for (let i = 0; i < 2; i++) await failNextTurn(ada, "fatal");
  const [{ id }] = (await lead.listDeadLetters()).data;
  expect((await run(`decide ${id.slice(0, 4)} discard`)).stderr).toContain("begins the ids of 2 items");
  expect(new Set(await idsOf("dead_letter")).size).toBe(2);
  expect(await settle("dead_letter", "discard")).toContain("│ One");
  await settle("dead_letter", "retry");
  expect((await begin(ada)).prompt).toContain("Two");
});

it("settles reviews, landings and blocked jobs", async () => {
  const { office, lead, ada, run, settle } = await setUp();
  const job = await answerJob(ada, await giveJob(lead, ada));
  for (const title of ["Released", "Dropped"]) await lead.createJob({ title, depends_on: [job.id] });
  expect((await run("needs")).stdout).toContain('#1 "Add sign-in" is ready');
  expect((await run(`decide ${job.id} done --expected-version 1`)).code).toBe(5);
  async function* slowNote() {
    await lead.updateJob(job.id, { description: "Changed while the note was typed" });
    yield Buffer.from("Fine");
  }
  const stdin = vi.spyOn(process, "stdin", "get").mockReturnValue(slowNote());
  expect((await run(`decide ${job.id} done -`).finally(() => stdin.mockRestore())).code).toBe(5);
  await settle("review", "back", "Again");
  await answerJob(ada, job);
  await settle("review", "fail");
  await settle("blocked", "release");
  await settle("blocked", "cancel");
  const ends = (await lead.listJobs()).data.map(({ status, blocked_by }) =>
    status === "ready" ? `ready ${blocked_by.length}` : status,
  );
  expect(ends.sort()).toEqual(["cancelled", "failed", "ready 0"]);

  const runner = await PlayedRunner.start(office, "cy");
  const { id } = await runner.checked();
  expect((await run(`decide ${id} check --expected-version 1`)).code).toBe(5);
  expect((await run(["decide", id, "land", ""])).code).toBe(2);
  await run(`decide ${id} check`);
  expect((await run("job list", { columns: 80 })).stdout).toContain("being checked");
  await runner.check();
  await settle("review", "land");
  await lead.reportLanding((await runner.take("landing")).id, {
    job_ids: [id],
    outcome: "waiting",
    output: "app.ts is in the way",
  });
  expect(await settle("landing", "withdraw")).toContain("│ app.ts is in the way");
  expect(await lead.getJob(id)).toMatchObject({ status: "in_review", landing: null });
});

it("settles loops, budgets, errors, stalls and what is overdue", async () => {
  const { lead, ada, bo, settle } = await setUp({ max_chain_messages: 1, lease_s: 3000 });
  await ask(lead, "ada", "Begin");
  await takeTurn(ada, "@bo one");
  await takeTurn(bo, "two");
  await settle("loop", "stop");

  await lead.updateAgent("ada", { daily_cost_budget_usd: 1 });
  await ask(lead, "ada", "Spend");
  await takeTurn(ada, "Spent", { usage: { cost_usd: 2 } });
  await ada.heartbeat("me", { status: "error", current_task: "Not signed in" });
  await settle("budget", "resume");
  expect(await settle("agent_error", "retry")).toContain("Not signed in");

  await ask(lead, "ada", "Think");
  const turn = await begin(ada);
  const unheard = await ask(lead, "bo", "Hello?");
  const untaken = await lead.createJob({ title: "For nobody", agent_id: "any:cook" });
  await server.advance(901);
  await ada.heartbeat("me");
  await settle("stalled", "restart");
  expect(await ada.heartbeatTurn(turn.id)).toMatchObject({ reason: "restart" });
  for (let i = 0; i < 2; i++) await settle("overdue", "stop");
  expect([(await lead.getMessage(unheard.id)).outcome, (await lead.getJob(untaken.id)).status]).toEqual([
    "cancelled",
    "cancelled",
  ]);
});

it("settles votes, schedules and triggers", async () => {
  const { lead, ada, bo, run, settle } = await setUp();
  const room = await lead.openRoom({ title: "Name", mode: "swarm", participants: ["ada", "bo"], max_rounds: 1 });
  for (const [agent, output] of [
    [ada, "Acorn"],
    [bo, "Birch"],
    [ada, "VOTE 1"],
    [bo, "VOTE 2"],
  ])
    await takeTurn(agent, output);
  expect((await run(`decide ${room.id} pick 3`)).stderr).toContain("1 (ada), 2 (bo)");
  expect(await settle("vote", "pick", "2")).toContain("│ Birch");
  expect((await lead.getRoom(room.id)).result).toBe("Birch");

  const job = { title: "Nightly", agent_id: "bo" };
  const schedule = await lead.createSchedule({ name: "Nightly", cron: "@hourly", job });
  const { url, secret } = await lead.createTrigger({ name: "CI", job });
  await lead.removeAgent("bo");
  await server.raw("POST", new URL(url).pathname, { token: secret, body: {} });
  await server.advance(3600);
  expect((await run(`decide ${schedule.id} retry`)).stderr).toContain('called "bo"');
  await settle("schedule", "pause");
  await settle("trigger", "pause");
});

it("settles refused hosts and webhooks", async () => {
  const { lead, settle } = await setUp();
  const { id } = await lead.createSandbox({ name: "app", primary: { handle: "cy" } });
  const connection = { host: "api.example.com:443", agent: "cy" };
  await lead.checkConnection(id, connection);
  expect(await settle("approval", "never")).toMatch(/Host +api.example.com:443/);
  expect((await lead.checkConnection(id, connection)).status).toBe("denied");

  const hook = await lead.createWebhook({ url: `${server.url}/hook` });
  await server.services.db
    .update(destinations)
    .set({ enabled: false, failing_since: server.clock.now() })
    .where(eq(destinations.id, hook.id));
  await settle("webhook", "retry");
  expect((await lead.getWebhook(hook.id)).enabled).toBe(true);
});
