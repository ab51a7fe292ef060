import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { startFaultyProxy } from "@/test/faulty-proxy";
import { openLink, useTestServer } from "@/test/harness";
import { commandsFor, rowsOf } from "@/test/harness/commands";
import { answerJob, giveJob } from "@/test/office/jobs";
import { changesTo, PlayedRunner } from "@/test/office/landing";
import { begin, needsOf } from "@/test/teamwork/turns";
import { teamFileFor } from "../find-team-file";

const server = useTestServer();

const HOSTILE = "\x1b[2J\x1b]0;title\x07\x9b31m\u202eok\r\n9\tForged\tdone";

async function setUp() {
  const office = await server.office();
  return { office, lead: office.lead, ...commandsFor(server, office) };
}

function planFile(text: string) {
  const file = join(server.dataDir, "plan.yaml");
  writeFileSync(file, text);
  return file;
}

it("aligns wide characters on a terminal, fits its width, and gives a pipe whole fields", async () => {
  const { office, run } = await setUp();
  await office.agent("ada");
  const long = "A title that goes on and on. ".repeat(4).trim();
  expect((await run(["job", "add", "로그인", "🎉", "--to", "ada", "-d", "Brief"])).stdout).toBe("1\n");
  const second = await run(["job", "add", long, "--to", "any:qa", "--after", "#1", "-d", ""], { columns: 80 });
  expect(second.stdout).toBe("Created job 2 for any:qa, after #1.\n");

  expect((await run("job list", { columns: 40 })).stdout.split("\n")).toEqual([
    "JOB  TITLE              STATUS    OWNER",
    "#1   로그인 🎉          ready     ada",
    "#2   A title that goe…  after #1  any:qa",
    "",
  ]);
  expect(rowsOf(await run("job list")).map((row) => row.slice(0, 5))).toEqual([
    ["1", "로그인 🎉", "ready", "ada", "normal"],
    ["2", long, "ready", "any:qa", "normal"],
  ]);
  await run("job assign 2 ada");
  await run("job cancel 1 Not needed");
  expect(JSON.parse((await run("job list --json")).stdout)).toMatchObject([{ number: 2, agent_handle: "ada" }]);
  expect(JSON.parse((await run("job list -s cancelled --json")).stdout)).toMatchObject([
    { description: "Brief", note: "Not needed" },
  ]);
  expect(await run("job show one")).toMatchObject({ code: 2, stderr: expect.stringContaining("not a job's number") });
  expect((await run("job show 3")).code).toBe(4);
});

it("lets no text of an agent's drive the terminal or forge a row, and gives a pipe the patch's own bytes", async () => {
  const { office, lead, run } = await setUp();
  const runner = await PlayedRunner.start(office, "ada");
  const job = await lead.createJob({ title: HOSTILE, description: `${" ".repeat(78)}Forged`, agent_id: "ada" });
  const patch = Buffer.concat([Buffer.from(`@@ -0,0 +1 @@\n+${HOSTILE}`), Buffer.from([0xe9, 0x0a])]);
  const { id: diff_file_id } = await runner.agent.uploadFile(patch, { name: "a.patch" });
  const changes = { ...changesTo(HOSTILE), branch: HOSTILE, diff_file_id };
  await runner.agent.reply(job.request_id, { content: HOSTILE, context: { changes } });
  await runner.check({ output: HOSTILE });

  for (const command of ["job list", "job show 1", "status", "needs", `needs ${job.id}`, "digest"]) {
    for (const [flag, columns] of [
      ["", 80],
      ["", undefined],
      [" --json", 80],
    ]) {
      const { code, stdout } = await run(command + flag, { columns });
      expect([command, code, stdout]).toEqual([command, 0, expect.stringContaining("Forged")]);
      expect(stdout).not.toMatch(/[^\P{Cc}\n\t]|\u202e|^(9|Forged)/mu);
      if (columns && !flag) expect(stdout).not.toMatch(/.{81}/);
    }
  }
  expect(JSON.parse((await run("job show 1 --json", { columns: 80 })).stdout).result).toBe(HOSTILE);
  expect((await run("job diff 1", { columns: 80 })).stdout).toContain("+^[[2J^[]0;title^G<U+009B>31m<U+202E>ok^M\n");
  expect((await run("job diff 1")).bytes).toEqual(patch);
});

it("wraps a text before a terminal would, whatever its characters", async () => {
  const { lead, run } = await setUp();
  // Each with the cells that xterm gives it.
  for (const [padding, cells] of [
    ["\u093e", 1],
    ["👍🏽", 4],
    ["👨\u200d", 2],
    ["\ua000", 2],
    ["-", 1],
  ]) {
    const title = `${padding.repeat(Math.ceil(78 / cells))}Forged`;
    const { number } = await lead.createJob({ title, description: title });
    for (const command of ["job list", `job show ${number}`, "tail --no-follow"]) {
      const { stdout } = await run(command, { columns: 80 });
      expect(stdout).toContain(padding);
      expect(stdout.replaceAll(padding, "x".repeat(cells))).not.toMatch(/x.{80}|.{80}x|x{60}.*Forged/u);
    }
  }
});

it("does nothing where a further value would be taken for words of a text", async () => {
  const { lead, run } = await setUp();
  for (const title of ["One", "Two"]) await lead.createJob({ title });
  const file = planFile("A file");
  for (const command of [
    ["job", "cancel", 1, 2],
    ["job", "add", "Three", "-d", "", "--after", 1, 2],
    ["job", "add", "Three", "-d", "", "--attach", file, file],
    ["send", "all", "--attach", file, file, "Look"],
  ]) {
    expect(await run(command)).toMatchObject({ code: 2, stderr: expect.stringContaining("nothing was done") });
  }
  expect(rowsOf(await run("job list"))).toHaveLength(2);
});

it("attaches files to a job, and marks one done with nothing merged", async () => {
  const { office, run } = await setUp();
  const runner = await PlayedRunner.start(office, "ada");
  const { changes } = await runner.checked();
  expect(await run("job done 1 Merged by hand")).toMatchObject({
    stdout: "Marked job 1 done.\n",
    stderr: `Nothing was merged. Its work stays on ${changes.branch}.\n`,
  });
  const shown = JSON.parse((await run("job show 1 --json")).stdout);
  expect(shown).toMatchObject({ status: "done", note: "Merged by hand", landing: null });
  expect((await run("job wait 1")).code).toBe(0);

  await run(["job", "add", "Look", "-d", "", "--attach", planFile("A file")]);
  expect(rowsOf(await run("job show 2"))).toContainEqual(["attached", expect.stringMatching(/^plan\.yaml \(6 /)]);
});

it("decides on the version and the commit that were read, and names the commit that it approves", async () => {
  const { office, lead, run, start } = await setUp();
  const runner = await PlayedRunner.start(office, "ada");
  const first = await runner.checked();
  for (const decision of ["land 1", "back 1 No", "done 1", "cancel 1", "assign 1 lead"]) {
    const stale = await run(`job ${decision} --expected-version ${first.version - 1}`);
    expect(stale).toMatchObject({ code: 5, stderr: expect.stringContaining("changed since you saw it") });
  }
  expect((await run("job back 1 Add a test")).stdout).toBe("Sent job 1 back to ada.\n");
  await runner.answer(first);
  const { changes } = await runner.check();
  expect((await run(`job land 1 --commit ${first.changes.commit}`)).code).toBe(5);

  const landing = start("job land 1 --wait");
  await expect.poll(landing.output).toContain(`Approved commit ${changes.commit} of job 1.`);
  await lead.reportLanding((await runner.take("landing")).id, { job_ids: [first.id], outcome: "conflict" });
  expect((await landing.finished).code).toBe(8);
});

it("waits for a job across a restart, and exits by how it ended", async () => {
  const { office, lead, run, start } = await setUp();
  const ada = await office.agent("ada");
  const job = await giveJob(lead, ada);
  expect(await run("job wait 1 --timeout 0.01")).toMatchObject({ code: 7, stdout: "Job 1: ready.\n" });

  const waiting = start("job wait 1");
  await expect.poll(waiting.output).toContain("Waiting for job 1");
  await server.stop();
  await expect.poll(waiting.output).toContain("The connection is lost");
  await server.start();
  await answerJob(ada, job);
  expect(await waiting.finished).toMatchObject({ code: 0, stdout: "Job 1: in review.\n" });

  const closing = start("job wait 1 --closed --json");
  await expect.poll(closing.output).toContain("Waiting for job 1");
  await lead.updateJob(job.id, { status: "cancelled" });
  const { code, stdout } = await closing.finished;
  expect([code, JSON.parse(stdout).status]).toEqual([8, "cancelled"]);
});

it("imports all of a plan or none, and once though the answer is lost", async () => {
  const { office, lead, run } = await setUp();
  await office.agent("ada");
  const refusal = async (text) => (await run(["job", "import", planFile(text)])).stderr;
  expect(await refusal("- title: One\n- title: Two\n  to: adda\n")).toMatch(/plan.yaml:2: .*"Two".*"ada".*No job was/);
  expect(await refusal("- One\n- {key: a, title: A, after: b}\n- {key: b, title: B, after: a}")).toMatch(
    /plan.yaml:[23]: /,
  );
  expect((await run("job import missing.yaml")).stderr).toContain("missing.yaml: there is no such file");
  expect((await lead.listJobs()).total).toBe(0);

  const proxy = await startFaultyProxy(server.url);
  onTestFinished(proxy.close);
  proxy.plan(/POST .*batch/, { afterBytes: 10 });
  const command = ["job", "import", planFile("- {key: 1, title: One}\n- {title: Two, after: 1}"), "--to", "ada"];
  const first = await run([...command, "--url", proxy.url]);
  expect([proxy.unused(), first.stderr]).toEqual([0, "Created 2 jobs.\n"]);
  expect(await run(command)).toMatchObject({
    stdout: first.stdout,
    stderr: expect.stringContaining("nothing was added"),
  });
  expect(await run(command.slice(0, -2))).toMatchObject({ code: 5, stderr: expect.stringContaining("another --to") });
  expect(JSON.parse((await run([...command, "--key", "again", "--json"])).stdout)).toMatchObject([
    { number: 3, agent_handle: "ada" },
    { number: 4, waits_for: [{ number: 3 }] },
  ]);
});

it("reads a list to its end", async () => {
  const { lead, run } = await setUp();
  const description = "x".repeat(250_000);
  for (let i = 0; i < 2; i++) await lead.createJobs({ jobs: Array(9).fill({ title: "Large", description }) });
  expect((await lead.listJobs()).next_cursor).not.toBeNull();
  expect(rowsOf(await run("job list"))).toHaveLength(18);
});

it("means the office of the repository's team file, from any directory in it, also to sign in", async () => {
  await server.office({ slug: "main" });
  const office = await server.office({ name: "The Shop", slug: "shop" });
  const { run } = commandsFor(server);
  const repo = join(server.dataDir, "repo");
  for (const directory of [".git", "src/deep", "vendor/other/.git"])
    mkdirSync(join(repo, directory), { recursive: true });
  writeFileSync(join(repo, "crewfloor.yaml"), "office: The Shop\nsandboxes: half written\n");
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(join(repo, "src/deep"));
  onTestFinished(() => cwd.mockRestore());
  const meant = async () => rowsOf(await run("status"))[0][1];

  expect(await meant()).toBe(office.slug);
  expect((await openLink(server, (await run("login")).stdout.trim())).body.office).toBe(office.slug);
  expect(teamFileFor(undefined)).toBe("../../crewfloor.yaml");
  cwd.mockReturnValue(join(repo, "vendor/other"));
  expect(await meant()).toBe("main");

  cwd.mockReturnValue(repo);
  writeFileSync(join(repo, "crewfloor.yaml"), "office: not-yet\n");
  expect(await run("pause")).toMatchObject({ code: 4, stderr: expect.stringContaining('"crewfloor up"') });
  expect(await run("login")).toMatchObject({ code: 0, stderr: expect.stringContaining("not-yet") });
});

it("does not cancel a job that has landed", async () => {
  const { office, lead, run } = await setUp();
  const runner = await PlayedRunner.start(office, "ada");
  const { id } = await runner.checked();
  await run("job land 1");
  await lead.reportLanding((await runner.take("landing")).id, {
    job_ids: [id],
    outcome: "landed",
    landed_commit: "a".repeat(40),
  });
  expect(await run("job cancel 1")).toMatchObject({ code: 5, stderr: expect.stringContaining("has landed") });
  expect((await run("job back 1 More")).stderr).toContain("It had landed");
});

it("waits for the commit of a job that its owner hands in before its turn has ended", async () => {
  const { office, lead, run } = await setUp();
  const { agent } = await PlayedRunner.start(office, "ada", { checks: false });
  const { id } = await lead.createJob({ title: "Add sign-in", agent_id: "ada" });
  const turn = await begin(agent);
  expect(await agent.updateJob(id, { status: "in_review", result: "Added" })).toMatchObject({ status: "in_review" });

  expect(await needsOf(lead)).toEqual([]);
  expect(await run("job wait 1 --timeout 0.2")).toMatchObject({ stdout: "Job 1: being finished.\n" });
  expect((await run("job land 1")).stderr).toContain('Wait for it with "crewfloor job wait 1"');

  await agent.completeTurn(turn.id, { output: "Added", changes: changesTo("app.ts") });
  expect(await needsOf(lead)).toEqual([["review", id]]);
  expect(await run("job wait 1")).toMatchObject({ code: 0, stdout: "Job 1: in review.\n" });
  expect((await run("job land 1")).code).toBe(0);
});
