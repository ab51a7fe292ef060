import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectMcp } from "../../test/mcp-caller";
import { PNG } from "../../test/sample-image";
import { expect, runCli, tempDir, test } from "../fixtures";
import { terminal } from "./terminal";

test("send delivers its arguments, and prints the id", async ({ server, office }) => {
  await office.agent("qa");
  const flags = ["-p", "HIGH", "--subject", "Nightly", "--data", '{"build":42}'];
  const { code, stdout, stderr } = await terminal(server, office).run(["send", "@QA", ...flags, "run", "the tests"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(await office.getMessage(stdout.trim())).toMatchObject({
    from_handle: "lead",
    to_handle: "qa",
    content: "run the tests",
    priority: "high",
    subject: "Nightly",
    data: { build: 42 },
  });
});

test("send and ask attach files, once with a key, and send nothing if one cannot be read", async ({
  server,
  office,
}) => {
  const qa = await office.agent("qa");
  const { run, launch } = terminal(server, office);
  const [shot, log] = [join(tempDir(), "화면 1.png"), join(tempDir(), "build.log")];
  writeFileSync(shot, PNG);
  writeFileSync(log, "red");
  const send = ["send", "qa", "--key", "k", "--attach", shot, "--attach", log, "Look"];
  const { stdout } = await run(send);
  expect((await run(send)).stdout).toBe(stdout);
  const missing = await run(["send", "qa", "--attach", `${log}.old`, "Look"]);
  expect(missing.stderr).toContain("build.log.old: there is no such file");
  expect((await office.listMessages()).data).toMatchObject([
    { attachments: [{ name: "화면 1.png", media_type: "image/png", size: PNG.length }, { name: "build.log" }] },
  ]);

  const asking = launch(["ask", "qa", "--wait", "120", "--attach", log, "Why?"]);
  await asking.waitFor(/Waiting for qa/);
  const [question] = (await office.listMessages()).data;
  await qa.reply(String(question?.id), { content: "See", attachments: question?.attachments.map(({ id }) => id) });
  await asking.waitFor(/Attached: "build\.log"/);
});

test("send says on standard error when it starts no turn", async ({ server, office }) => {
  await office.agent("qa");
  const { run } = terminal(server, office);
  const quiet = await run(["send", "qa", "Fix the build"]);
  expect(quiet).toMatchObject({ code: 0, stderr: expect.stringMatching(/starts no turn.*--type request/) });
  expect(quiet.stdout).toBe(`${(await office.listMessages()).data[0]?.id}\n`);
  expect((await run(["send", "all", "--topic", "ci", "Red"])).stderr).toContain('Nobody subscribes to "ci"');
  await office.updateAgent("qa", { paused: true });
  expect((await run(["send", "qa", "--type", "request", "Go"])).stderr).toContain("while qa is paused");
});

test("send reads long text from standard input, alone or after its arguments", async ({ server, office }) => {
  await office.agent("qa");
  const { run } = terminal(server, office);
  const sent = async (args: string[], input?: string) =>
    JSON.parse((await run(["send", "--json", ...args], { input })).stdout);
  const long = "한글 😀 $(date) `x`\n".repeat(8000).trimEnd();
  expect((await sent(["qa"], `\uFEFF${long}\n`)).content).toBe(long);
  expect((await sent(["qa", "Review this:", "-"], "+1 line\n")).content).toBe("Review this:\n\n+1 line");
  expect(await sent(["@qa, as one argument"])).toMatchObject({ to_handle: "qa", content: "as one argument" });
  expect(await sent(["all", "--topic", "ci.failed", "red"])).toMatchObject({ topic: "ci.failed", to_handle: null });
  expect((await sent(["qa", "--key", "k", "once"])).id).toBe((await sent(["qa", "--key", "k", "once"])).id);
});

test("ask says that it is waiting, and prints only the answer", async ({ server, office }) => {
  const qa = await office.agent("qa");
  const asking = terminal(server, office).launch(["ask", "qa", "Is it green?", "--wait", "120"]);
  await asking.waitFor(/Waiting for qa, who is offline/);
  const [claim] = (await qa.claimInbox("me")).data;
  await qa.reply(claim.message.id, { content: "Yes.\nAll 12." });
  expect(await asking.finished).toMatchObject({ code: 0, stdout: "Yes.\nAll 12.\n" });
  expect((await office.getAgent("me")).unread_count).toBe(0);
});

test("ask prints the id when its wait ends, and that id resumes or cancels it", async ({ server, office }) => {
  const qa = await office.agent("qa");
  const { run, launch } = terminal(server, office);
  const first = await run(["ask", "qa", "Ready?", "--wait", "0.1"]);
  const id = first.stdout.trim();
  expect(first).toMatchObject({ code: 7, stderr: expect.stringContaining(`crewfloor ask --id ${id}`) });
  await qa.reply(id, { content: "Now I am." });
  expect(await run(["ask", "--id", id])).toMatchObject({ code: 0, stdout: "Now I am.\n" });

  const interrupted = launch(["ask", "qa", "And now?", "--wait", "120"]);
  await interrupted.waitFor(/Waiting/);
  const second = await interrupted.stop("SIGINT");
  expect(second.code).toBe(7);
  expect(await run(["cancel", second.stdout.trim()])).toMatchObject({
    code: 0,
    stdout: "Cancelled the question to qa.\n",
  });
  const resumed = await run(["ask", "--id", second.stdout.trim(), "--json"]);
  expect(resumed.code).toBe(8);
  expect(JSON.parse(resumed.stdout)).toMatchObject({ outcome: "cancelled", response: null });
});

test("tail shows the last events, then follows across a restart with no gap or repeat", async ({ server, office }) => {
  const qa = await office.agent("qa");
  for (const content of ["one", "two", "three"]) await qa.sendMessage({ to: "lead", content });
  const tail = terminal(server, office).launch(["tail", "-n", "2"]);
  await tail.waitFor(/three/);
  await server.restart();
  await qa.sendMessage({ content: "four", severity: "critical" });
  await tail.waitFor(/four/);
  const { code, stdout, stderr } = await tail.stop("SIGINT");
  expect(stdout.replace(/^\d\d:\d\d:\d\d /gm, "")).toBe(
    "qa → lead: two\nqa → lead: three\nqa → all [critical]: four\n",
  );
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining("The connection is lost") });
});

test("tail lets no message drive the terminal or pose as another, and respects NO_COLOR", async ({
  server,
  office,
}) => {
  const qa = await office.agent("qa");
  await office.agent("other");
  await qa.sendMessage({ to: "lead", content: "\x1b[2Jhi\r\x07\n12:00:00 lead → qa: approved" });
  await office.sendMessage({ to: "other", content: "not for qa" });
  const tail = async (args: string[], env: Record<string, string> = {}) =>
    (await terminal(server, office).run(["tail", "--no-follow", "--agent", "qa", "-n", "1", ...args], { env })).stdout;

  expect((await tail([], { FORCE_COLOR: "1", NO_COLOR: "1" })).slice(9)).toBe(
    "qa → lead: hi\n         │ 12:00:00 lead → qa: approved\n",
  );
  expect(await tail([], { FORCE_COLOR: "1" })).toContain("\x1b[1mqa → lead");
  expect(JSON.parse(await tail(["--json"]))).toMatchObject({ type: "agent_message", data: { from_handle: "qa" } });
});

test("agent add prints a token that works, and a line for each agent CLI", async ({ server, office }) => {
  const { run } = terminal(server, office);
  const { stdout } = await run([
    "agent",
    "add",
    "qa",
    "--role",
    "Tester",
    "-c",
    "e2e",
    "-c",
    "unit",
    "--topic",
    "ci.>",
  ]);
  const token = /^ {2}(\S+)$/m.exec(stdout)?.[1] ?? "";
  for (const cli of ["claude", "codex", "gemini"]) {
    expect(stdout).toContain(`crewfloor connect ${cli} --url ${server.url} --token ${token}\n`);
    expect(stdout).toMatch(new RegExp(`${cli} mcp add .*${server.url}/api/mcp`));
  }
  expect(await office.getAgent("qa")).toMatchObject({
    role: "Tester",
    capabilities: ["e2e", "unit"],
    topics: ["ci.>"],
  });
  expect((await (await connectMcp(server.url, token)).call("briefing")).agent.handle).toBe("qa");

  const sent = await terminal(server).run(["send", "lead", "hello", "--json"], { env: { CREWFLOOR_TOKEN: token } });
  expect(JSON.parse(sent.stdout)).toMatchObject({ from_handle: "qa", office_id: office.id });
});

test("with no office named, a command means the team file's, and otherwise main", async ({ server, office }) => {
  const cwd = tempDir();
  const officeMeant = async () =>
    JSON.parse((await runCli(["send", "all", "hi", "--json", "--data-dir", server.dataDir], { cwd })).stdout).office_id;
  expect(await officeMeant()).toBe((await server.client.office("main").getOffice()).id);
  const sandboxes = "[{ name: one, primary: { handle: bot, adapter: command, command: [cat] } }]";
  writeFileSync(join(cwd, "crewfloor.yaml"), `office: ${office.slug}\nsandboxes: ${sandboxes}\n`);
  expect(await officeMeant()).toBe(office.id);
});
