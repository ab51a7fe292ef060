import { expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { commandsFor, rowsOf } from "@/test/harness/commands";
import { giveJob } from "@/test/office/jobs";
import { ask, begin, takeTurn } from "@/test/teamwork/turns";

const server = useTestServer();

async function setUp() {
  const office = await server.office();
  return { lead: office.lead, slug: office.slug, ada: await office.agent("ada"), ...commandsFor(server, office) };
}

it("says who does what at what cost, and pauses an agent or the office", async () => {
  const { lead, slug, ada, run } = await setUp();
  await giveJob(lead, ada, { title: "First" });
  await takeTurn(ada, "Done", { usage: { cost_usd: 1.5 } });
  await giveJob(lead, ada, { title: "Second" });
  const turn = await begin(ada);

  const any = expect.any(String);
  expect(rowsOf(await run("status"))).toEqual([
    ["office", slug, "active", "1.5000", "100"],
    ["agent", "ada", "working", any, "#2 Second", any, "1.5000"],
    ["job", "2", "Second", "processing", "ada", "normal", "0.0000", any],
    ["job", "1", "First", "in_review", "ada", "normal", "1.5000", any],
    ["need", any, "review", '#1 "First" is ready for review', any, "land back done cancel fail check"],
  ]);
  expect((await run("status", { columns: 80 })).stdout).toContain("$1.50 of $100.00 spent today");
  expect(rowsOf(await run("digest --since 2020-01-01")).map((row) => row.slice(0, 2))).toEqual([
    ["cost", "1.5000"],
    ["in_review", "1"],
    ["need", any],
  ]);
  expect((await run("digest --since yesterday")).stderr).toContain("such as 30m");

  await ada.completeTurn(turn.id, { output: "Done" });
  expect(JSON.parse((await run("pause ada --json")).stdout)).toMatchObject({ paused: true });
  expect(JSON.parse((await run("pause --json")).stdout)).toMatchObject({ status: "paused" });
  expect((await run(["resume", ""])).code).toBe(2);
  expect((await run("resume")).stderr).toContain("Still paused by name: ada");
  expect(JSON.parse((await run("resume ada --json")).stdout)).toMatchObject({ paused_reason: null });
  await lead.updateAgent("ada", { daily_cost_budget_usd: 1 });
  await lead.updateOffice({ settings: { daily_cost_budget_usd: 1 } });
  expect((await run("resume ada")).stderr).toMatch(/may now spend as much again.*\n.*still cannot work: a budget/);
  await lead.updateOffice({ status: "archived" });
  expect((await run("resume")).code).toBe(5);
});

it("follows a transcript through a restart and into later turns, with nothing missed or repeated", async () => {
  const { lead, ada, run, start } = await setUp();
  for (const content of ["Earlier", "One", "Two", "Three"]) await ask(lead, "ada", content);
  await takeTurn(ada, "Not shown");
  const turn = await begin(ada);
  let revision = 0;
  const write = (...entries) => ada.writeTranscript(turn.id, { revision: ++revision, entries });
  await write({ number: 1, kind: "tool", title: "npm test", input: "--all", append: "first\n", status: "running" });

  const watching = start("watch ada");
  await expect.poll(watching.output).toContain("first");
  await server.stop();
  await expect.poll(watching.output).toContain("The connection is lost");
  await server.start();
  const lines = Array.from({ length: 2000 }, (_, i) => `😀 ${i}`);
  await write({ number: 1, kind: "tool", append: `${lines.join("\n")}\n` });
  await expect.poll(watching.output).toContain("😀 1999");
  await write(
    { number: 1, kind: "tool", append: "last", status: "failed", exit_code: 1 },
    { number: 2, kind: "text", append: "\x1b[2JRed\nturn\tforged" },
  );
  await ada.completeTurn(turn.id, { output: "Red" });
  for (const output of ["Second", "Third"]) await takeTurn(ada, output);
  await expect.poll(watching.output).toMatch(/Third\nturn/);

  const watched = await watching.interrupt();
  const [began, ended] = [/^ada began/, /^ada finished/].map((words) => ["turn", expect.stringMatching(words)]);
  expect([watched.code, ...rowsOf(watched)]).toEqual([
    0,
    began,
    ["tool", "npm test"],
    ["input", "--all"],
    ...["first", ...lines, "last"].map((line) => ["tool_text", line]),
    ["failed", "exit code 1"],
    ["text", "Red"],
    ["text", "turn", "forged"],
    ended,
    ...["Second", "Third"].flatMap((output) => [began, ["output", output], ended]),
  ]);
  expect(rowsOf(await run("watch ada --no-follow --json")).map(([line]) => JSON.parse(line))).toMatchObject([
    { type: "turn_started" },
    { type: "turn_ended", data: { output: "Third" } },
  ]);
});
