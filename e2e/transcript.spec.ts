import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, field, region } from "./fixtures/controls";
import { LandingTeam } from "./fixtures/landing-team";
import { diffOf, nextTurn } from "./fixtures/turns";
import { test } from "./signed-in";

test("a person watches a command's output arrive, and steers it before its job goes to review", async ({
  server,
  office,
  blank: page,
}) => {
  const team = new LandingTeam(server, office.slug);
  await team.create({ "a.txt": "a\n" }, {});
  const runner = await team.startRunner();
  try {
    const wait = (name) => `until [ -e ${name} ]; do sleep 0.1; done`;
    const line = `{ echo "in $PWD now"; ${wait("one")}; printf '\\033[2J\\033[31mcompiled\\033[0m\\n'; ${wait("two")}; } >&2`;
    const job = await office.createJob({ title: "Build it", description: `Do this.\nrun: ${line}`, agent_id: "dev" });
    await page.goto(`/office/${office.slug}/jobs?job=${job.id}`);
    await page.getByRole("link", { name: "Transcript" }).click();

    const log = page.getByRole("log", { name: "Transcript" });
    await expect(log).toContainText(/in \/\S+ now/);
    const [, directory] = /in (\/\S+) now/.exec(await log.innerText());
    await expect(log).not.toContainText("compiled");
    writeFileSync(join(directory, "one"), "");
    await expect(log.getByText("compiled", { exact: true })).toHaveClass("text-bad");

    await field(page, "Steer dev").fill("Make it smaller");
    await page.keyboard.press("Enter");
    await expect(log).toContainText(/For the next turn.*Make it smaller/s);
    await field(page, "Steer dev").fill("One more thing");
    writeFileSync(join(directory, "two"), "");

    await expect(page.getByRole("main")).toContainText(/This work ended before you sent this.*One more thing/s);
    const turns = (await office.listTurns({ job_id: job.id, order: "asc" })).data;
    expect(turns.map(({ prompt }) => prompt.includes("Make it smaller"))).toEqual([false, true]);
    await page.getByRole("link", { name: "Next turn" }).click();
    await expect(page.getByRole("main")).toContainText("Turn 2 of 2");
  } finally {
    await runner.stop("SIGINT");
  }
});

test("a long transcript opens at its end, opens a call to all of its output, and reads back to its start", async ({
  office,
  blank: page,
}) => {
  const ada = await office.agent("ada");
  const request = await office.sendMessage({ to: "ada", content: "Mend the parser", message_type: "request" });
  const { id } = await nextTurn(ada);
  let revision = 0;
  const write = (...entries) => ada.writeTranscript(id, { revision: ++revision, entries });
  const lines = (count) => Array.from({ length: count }, (_, i) => `test ${i + 1} passed\n`).join("");
  await write(
    ...Array.from({ length: 100 }, (_, i) => ({ number: i + 1, kind: "text", append: `Step ${i + 1} is done.` })),
    { number: 101, kind: "thinking", append: "The **lexer** drops 한글 at the end of a line." },
    { number: 102, kind: "plan", append: "- [x] Find the fault\n- [>] Mend it\n- [ ] Test it" },
    { number: 103, kind: "diff", title: "lexer.ts", append: diffOf("lexer.ts", "return null;", "return <b>word</b>;") },
    {
      number: 104,
      kind: "tool",
      title: "npm test",
      input: '{ "command": "npm test -- --run" }',
      append: lines(40_000),
    },
  );

  await page.goto(`/office/${office.slug}?agent=${ada.id}`);
  await page.getByRole("link", { name: "Transcript" }).click();
  const log = page.getByRole("log", { name: "Transcript" });
  await expect(log.getByText("test 40000 passed")).toBeInViewport();
  await expect(log).toContainText("return <b>word</b>;");
  await expect(log.getByRole("img", { name: "Under way" })).toBeVisible();

  const sent = await office.sendMessage({ to: "ada", reply_to: request.id, content: "Keep the old name" });
  await expect(log).toContainText(/Steering.*Keep the old name/s);
  await ada.reportSteering(id, { message_ids: [sent.id], outcome: "injected" });
  await write(
    { number: 104, kind: "tool", append: "1 failed\n", status: "failed", exit_code: 1 },
    { number: 105, kind: "message", message_id: sent.id },
  );
  await expect(log).toContainText(/Exit 1.*1 failed.*Taken in mid-turn.*Keep the old name/s);
  await expectAccessible(page);

  await button(log, "Show all of the output").click();
  await expect(log).toContainText("npm test -- --run");
  await expect(region(log, "Output")).toContainText("test 1 passed");
  await expect(region(log, "Output")).not.toContainText("test 20000 passed");

  await expect(async () => {
    await log.evaluate((element) => element.scrollTo(0, 0));
    await expect(log.getByText("Step 1 is done.")).toBeInViewport({ timeout: 500 });
  }).toPass();
  await field(page, "Search the transcript").fill("TEST 123 passed");
  await expect(log).toContainText("npm test");
  await expect(log).not.toContainText("Step");

  await field(page, "Search the transcript").fill("");
  await ada.completeTurn(id, { output: "Mended" });
  await expect(log).toContainText(/Keep the old name.*Mended/s);
  await office.eraseMessage(request.id);
  await expect(log).toContainText("There is no transcript");
});
