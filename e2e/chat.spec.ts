import type { Message } from "@/lib/contract";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { submitDialog } from "./fixtures/controls";
import { button, chatLog, composer, desk, holdScripts, logLine, watching } from "./fixtures/dashboard";
import { diffOf, nextTurn } from "./fixtures/turns";

const numbered = (from: number, count: number, to: string) =>
  Array.from({ length: count }, (_, index) => ({
    to,
    content: `Line ${from + index}.${" More words.".repeat(index % 7)}`,
  }));

test("the composer says where text will go, and sends it there", async ({ office, floor }) => {
  const coder = await office.agent("coder");
  const box = composer(floor);
  await watching(floor);
  await expect(desk(floor, "coder")).toBeVisible();

  await box.fill("Lunch is here");
  await expect(box).toHaveAccessibleDescription(/^Broadcast to everyone\./);
  await box.press("Enter");
  await expect(logLine(floor, "Lunch is here")).toContainText("everyone");
  await expect(box).toHaveValue("");

  await box.fill("@codr fix it");
  await expect(box).toHaveAccessibleDescription("Nobody here is called @codr. Did you mean @coder?");
  await expect(button(floor, "Send")).toBeDisabled();

  await box.fill("@co");
  await expect(floor.getByRole("option", { name: "coder" })).toBeVisible();
  await expectAccessible(floor);
  await box.press("Enter");
  await box.pressSequentially("Fix it");
  await expect(box).toHaveAccessibleDescription(/^Request to @coder\./);
  const widths = (): Promise<number[]> =>
    floor.locator("form select").evaluateAll((all) => all.map((one) => one.clientWidth));
  const whole = await widths();
  await floor.setViewportSize({ width: 1024, height: 900 });
  expect.soft(await widths(), "a narrow column cuts no choice short").toEqual(whole);
  await floor.getByLabel("Priority").selectOption("high");
  await box.press("Enter");
  await expect(logLine(floor, "Fix it")).toContainText("Waiting");
  const [request] = (await coder.listMessages({ message_type: "request" })).data;
  expect(request).toMatchObject({ content: "Fix it", priority: "high", from_handle: "lead" });

  const answer = await coder.reply(request?.id ?? "", { content: "It was a typo" });
  await expect(floor.getByText("coder answered you")).toBeVisible();
  await expect(logLine(floor, "Fix it").first()).toContainText("Answered");
  await expect(logLine(floor, "It was a typo").getByRole("blockquote")).toHaveText("lead: Fix it");

  await button(logLine(floor, "It was a typo"), "Reply").click();
  await expect(box).toBeFocused();
  await box.fill("Add a test too");
  await box.press("Enter");
  await button(logLine(floor, "Add a test too"), "Stop").click();
  await submitDialog(floor, "Stop");
  await expect(logLine(floor, "Add a test too")).toContainText("Stopped");
  expect((await office.listMessages({ q: "Add a test" })).data).toMatchObject([
    { reply_to: answer.id, outcome: "cancelled" },
  ]);

  await office.updateOffice({ settings: { default_agent: "coder" } });
  await box.fill("Write the changelog");
  await floor.getByLabel("Track as job").check();
  await expect(box).toHaveAccessibleDescription(/^New job for @coder\./);
  await box.press("Enter");
  await expect
    .poll(async () => (await office.listJobs()).data)
    .toMatchObject([{ title: "Write the changelog", agent_id: coder.id }]);
  await expect(logLine(floor, "Write the changelog").getByText("Write the changelog")).toHaveCount(1);
});

test("a message takes a subject, a diff and files, a request a deadline, and a broadcast a topic", async ({
  office,
  floor,
}) => {
  const coder = await office.agent("coder");
  await office.agent("spare");
  const box = composer(floor);
  const diff = diffOf("limits.ts", "const MB = 5;", "const MB = 50;");
  async function send(text: string, extras: Record<string, string>): Promise<Message | undefined> {
    await box.fill(text);
    await floor.getByRole("button", { name: /^Attach/ }).click();
    await submitDialog(floor, "Attach", extras);
    await expect(floor.getByRole("button", { name: /^Attached/ })).toBeFocused();
    await expect(floor.getByLabel("Track as job"), "a job would drop them").toBeHidden();
    await box.press("Enter");
    await expect(box).toHaveValue("");
    return (await office.listMessages({ from: "lead" })).data[0];
  }
  await expect(desk(floor, "spare")).toBeVisible();

  const request = await send("@coder Apply this", {
    Subject: "Limits",
    Diff: diff,
    Branch: "limits",
    Files: "a.ts\nb.ts",
    "Deadline in minutes": "5",
    "Then ask": "spare",
  });
  expect(request).toMatchObject({
    subject: "Limits",
    context: { changes: { diff, branch: "limits" }, files: ["a.ts", "b.ts"] },
  });
  expect(Date.parse(String(request?.deadline_at)) - Date.parse(String(request?.created_at))).toBe(300_000);
  await coder.failTurn((await nextTurn(coder)).id, { reason: "fatal", error: "It crashed" });
  await expect.poll(async () => (await office.listMessages({ to: "spare" })).data).toHaveLength(1);

  expect(await send("CI is red", { Topic: "ci.failed" })).toMatchObject({
    topic: "ci.failed",
    subject: null,
    context: null,
  });

  await box.fill("@coder Track this");
  await floor.getByLabel("Track as job").check();
  await box.fill("@all Or tell everyone");
  await button(floor, "Attach").click();
  await floor
    .getByLabel("Read the diff from a file")
    .setInputFiles({ name: "big.patch", mimeType: "text/plain", buffer: Buffer.alloc(300_000, "+") });
  await expect(floor.getByLabel("Diff", { exact: true })).toHaveAccessibleDescription(/big\.patch is over 256 KiB/);
  await expectAccessible(floor);
  await submitDialog(floor, "Attach", { Subject: "Kept" });
  await box.fill("@coder Track this");
  await expect(box).toHaveAccessibleDescription(/^Request to @coder\./);

  await coder.sendMessage({ to: "lead", message_type: "question", content: "Which patch?" });
  await button(logLine(floor, "Which patch?"), "Reply").click();
  expect(await send("This one", { Diff: diff })).toMatchObject({
    message_type: "response",
    context: { changes: { diff } },
  });
});

test("Enter during IME composition sends nothing", async ({ office, floor }) => {
  const input = await floor.context().newCDPSession(floor);
  await composer(floor).focus();
  await input.send("Input.imeSetComposition", { text: "한", selectionStart: 1, selectionEnd: 1 });
  await input.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    code: "Enter",
    windowsVirtualKeyCode: 13,
  });
  await input.send("Input.insertText", { text: "한글" });
  await expect(composer(floor)).toHaveValue("한글");

  await composer(floor).press("Enter");
  await expect(logLine(floor, "한글")).toBeVisible();
  expect((await office.listMessages()).data.map(({ content }) => content)).toEqual(["한글"]);
});

test("a failed send keeps its draft, and sending again never sends twice", async ({ office, floor, consoleErrors }) => {
  consoleErrors.allow(/net::ERR_FAILED/);
  await watching(floor);
  // The server stores the message, and its answer is lost on the way back.
  await floor.route("**/messages", async (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await composer(floor).fill("Do not lose this");
  await composer(floor).press("Enter");
  await expect(floor.getByRole("main").getByRole("alert")).toContainText("Cannot reach Crewfloor");
  await expect(composer(floor)).toHaveValue("Do not lose this");

  await composer(floor).press("Enter");
  await expect(composer(floor)).toHaveValue("");
  expect((await office.listMessages()).data).toHaveLength(1);
});

test("Markdown renders, while markup, script links and remote images stay text", async ({ server, office, floor }) => {
  const agent = await office.agent("writer", { name: "<i>writer</i>" });
  const fetched: string[] = [];
  floor.on("request", (request) => request.url().includes("pixel") && fetched.push(request.url()));
  await watching(floor);
  const content = [
    "**Bold** and [a link](https://example.com/docs)",
    `<script>document.title = "x"</script> <img src="${server.url}/pixel.png">`,
    `[click](javascript:alert(1)) ![chart](${server.url}/pixel.png)`,
    "```ts\nconst answer = 42;\n```",
  ].join("\n\n");
  const letLoad = await holdScripts(floor);
  await agent.sendMessage({
    content,
    context: { code_snippets: [{ file: "a.py", line_start: 3, content: "def f(): pass" }] },
  });

  const line = logLine(floor, "Bold");
  await expect(line).toBeVisible();
  await expect(line.locator("strong"), "with no more code loaded").toHaveText("Bold");
  const uncoloured = await line.boundingBox();
  letLoad();
  await expect(line.locator(".hljs-keyword")).toHaveText(["const", "def", "pass"]);
  expect((await line.boundingBox())?.height).toBe(uncoloured?.height);
  await expect(line).toContainText('<script>document.title = "x"</script> <img src=');
  await expect(line.getByRole("link")).toHaveText(["a link", "[image: chart]"]);
  await expect(desk(floor, "writer")).toContainText("<i>writer</i>");
  await expect(floor.locator("main :is(script, img, i)")).toHaveCount(0);
  expect(fetched).toEqual([]);

  await agent.sendBatch({
    messages: [">".repeat(20_000), "- ".repeat(9000), "Still here"].map((text) => ({ content: text })),
  });
  await expect(logLine(floor, "Still here")).toBeVisible();
});

test("the log holds still while someone reads, loads older pages, and keeps its filters in the URL", async ({
  office,
  openBrowser,
}) => {
  await office.agent("reader");
  await office.sendBatch({ messages: numbered(0, 150, "reader") });
  const floor = await openBrowser();
  await watching(floor);
  await expect(logLine(floor, "Line 149.")).toBeInViewport();

  // A person's scroll lasts many frames. This one is instant, and a log that is still measuring its rows can undo it.
  await expect(async () => {
    await chatLog(floor).evaluate((log) => log.scrollTo(0, log.scrollHeight - log.clientHeight - 1500));
    await expect(button(floor, "Latest")).toBeVisible({ timeout: 2000 });
  }).toPass();
  const inView = () =>
    chatLog(floor).evaluate((log) => {
      const { left, top } = log.getBoundingClientRect();
      const row = document.elementFromPoint(left + 100, top + 300)?.closest("article");
      return { line: row?.querySelector(".prose")?.textContent, top: row?.getBoundingClientRect().top };
    });
  await expect.poll(inView).toMatchObject({ line: expect.stringContaining("Line") });
  await floor.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)));
  const reading = await inView();
  await office.sendBatch({ messages: numbered(150, 12, "reader") });
  await expect(button(floor, "12 new")).toBeVisible();
  expect(await inView()).toEqual(reading);

  await chatLog(floor).evaluate((log) => log.scrollTo(0, 0));
  await expect(logLine(floor, "Line 89.")).toBeAttached();
  await expect(logLine(floor, "Line 90.")).toBeInViewport();
  await expect(async () => {
    await chatLog(floor).evaluate((log) => log.scrollTo(0, 0));
    await expect(logLine(floor, "Line 0.")).toBeInViewport({ timeout: 500 });
  }).toPass();
  await button(floor, "12 new").click();
  await expect(logLine(floor, "Line 161.")).toBeInViewport();

  await button(floor, "Filter").click();
  await floor.getByLabel("Search the log").fill("line 16");
  await expect(floor).toHaveURL(/q=line\+16/);
  await floor.reload();
  await watching(floor);
  await office.sendBatch({ messages: [{ content: "Unrelated" }, { content: "LINE 1600" }] });
  await expect(chatLog(floor).getByRole("article")).toHaveText([
    /Line 16\./,
    /Line 116\./,
    /Line 160\./,
    /Line 161\./,
    /LINE 1600/,
  ]);
  await expect(floor.getByText("5 messages found")).toBeVisible();
});

test("after a burst of 5,000 messages the page is small, shows the last, and has not read them again", async ({
  office,
  floor,
}) => {
  await office.agent("reader");
  await watching(floor);
  await expect(chatLog(floor)).toBeVisible();
  await floor.waitForFunction(() => document.querySelector('[data-desk="reader"]'));
  const reads: string[] = [];
  floor.on("request", (request) => request.url().includes("/api/") && reads.push(new URL(request.url()).pathname));

  for (let sent = 0; sent < 5000; sent += 500) await office.sendBatch({ messages: numbered(sent, 500, "reader") });
  await expect(logLine(floor, "Line 4999.")).toBeInViewport({ timeout: 120_000 });
  await expect(desk(floor, "reader")).toContainText("5K queued");

  expect(await floor.locator("*").count()).toBeLessThan(6000);
  expect(reads.filter((path) => path.endsWith("/messages"))).toEqual([]);
  expect(reads.length).toBeLessThan(500);
});
