import { expect } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, composer, desk, keepOnline, logLine, PHONE } from "./fixtures/dashboard";
import { nextTurn } from "./fixtures/turns";
import { test } from "./signed-in";

test("text goes to those whom it names or replies to, and to everyone only when it says so", async ({
  office,
  floor,
  consoleErrors,
}) => {
  await keepOnline(office);
  const [coder, qa] = [await office.agent("coder"), await office.agent("qa")];
  await coder.heartbeat("me", {});
  const box = composer(floor);
  await expect(desk(floor, "qa")).toBeVisible();
  const stored = async (q: string) => (await office.listMessages({ q, from: "lead", order: "asc" })).data;
  async function send(text: string, promise: RegExp) {
    await box.fill(text);
    await expect(box).toHaveAccessibleDescription(promise);
    await box.press("Enter");
    await expect(box).toHaveValue("");
  }

  await test.step("a reply to a failure notice goes to the agent that failed", async () => {
    await office.sendMessage({ to: "coder", message_type: "request", content: "Build it" });
    await coder.failTurn((await nextTurn(coder)).id, { reason: "fatal", error: "It crashed" });
    await button(logLine(floor, "Your request to @coder"), "Reply").click();
    await box.fill("@all Try again");
    await expect(box).toHaveAccessibleDescription(/A reply cannot go to everyone/);
    await send("Try again", /^Request to @coder\./);
    expect(await stored("Try again")).toMatchObject([{ to_handle: "coder" }]);
  });

  await test.step("a name counts anywhere but in code and email addresses", async () => {
    await send("hey @coder mail me@qa.dev about `@qa`", /^Request to @coder\. Wakes @coder\.$/);
    expect(await stored("hey")).toMatchObject([{ to_handle: "coder", message_type: "request" }]);
  });

  await test.step("an unknown name is said, and nothing is sent", async () => {
    await box.fill("hey @codr do this");
    await expect(box).toHaveAccessibleDescription(/Nobody here is called @codr\. Did you mean @coder\?/);
    await expect(button(floor, "Send")).toBeDisabled();
  });

  await test.step("several are all asked, or none is", async () => {
    await send("@coder @qa review", /^Request to @coder and @qa\. Wakes @coder\. @qa is offline/);
    expect(await stored("review")).toMatchObject([{ to_handle: "coder" }, { to_handle: "qa" }]);

    consoleErrors.allow(/status of 40[034]/);
    await box.fill("@coder @any:juggling perform");
    await box.press("Enter");
    await expect(floor.getByRole("main").getByRole("alert")).toHaveText(/^No other agent has .*Nothing was sent\.$/);
    expect(await stored("perform")).toEqual([]);
    await box.fill("@coder perform");
    await expect(floor.getByRole("main").getByRole("alert")).toBeHidden();
  });

  await test.step("an open question is answered, once, even if the first answer is lost", async () => {
    const question = await coder.sendMessage({ to: "lead", message_type: "question", content: "Which database?" });
    await box.fill("@coder use Postgres");
    await expect(box).toHaveAccessibleDescription(/^Answer to @coder: “Which database\?”/);
    await button(floor, "Send as a new request").click();
    await expect(box).toHaveAccessibleDescription(/^Request to @coder\./);
    await button(floor, "Answer “Which database?”").click();

    consoleErrors.allow(/net::ERR_FAILED/);
    await floor.route("**/messages/batch", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await box.press("Enter");
    await expect(floor.getByRole("main").getByRole("alert")).toContainText("Cannot reach Crewfloor");
    await expect(logLine(floor, "Which database?").first()).toContainText("Answered");
    await floor.reload();
    await expect(box).toHaveAccessibleDescription(/^Answer to @coder/);
    await box.press("Enter");
    await expect(box).toHaveValue("");
    expect(await stored("Postgres")).toMatchObject([{ message_type: "response", reply_to: question.id }]);
  });

  await test.step("@all is offered, and says that it wakes nobody", async () => {
    await box.fill("@al");
    await floor.getByRole("option", { name: /@all/ }).click();
    await box.pressSequentially("Lunch");
    await expect(box).toHaveAccessibleDescription(/^Broadcast to everyone\. Wakes nobody/);
    await floor.getByLabel("Priority").selectOption("high");
    await expect(box).toHaveAccessibleDescription(/^Broadcast to everyone\. Wakes every agent/);
    await expectAccessible(floor);
  });

  await test.step("a draft outlasts a reload, with what it replies to", async () => {
    await qa.sendMessage({ content: "The suite is green" });
    await button(logLine(floor, "The suite is green"), "Reply").click();
    await box.fill("Half a thought");
    await floor.reload();
    await expect(box).toHaveValue("Half a thought");
    await expect(box).toHaveAccessibleDescription(/^Request to @qa\./);
  });
});

test("what is sent from a long thread or from an agent's drawer comes into sight", async ({ office, signIn }) => {
  const coder = await office.agent("coder");
  const first = await office.sendMessage({ to: "coder", content: "Opening" });
  const steps = Array.from({ length: 30 }, (_, n) => ({ to: "coder", content: `Step ${n}.`, reply_to: first.id }));
  await office.sendBatch({ messages: steps });
  const page = await signIn({ viewport: PHONE });
  const drawer = page.getByRole("dialog");
  async function send(panel: string, text: string) {
    await page.goto(`${office.path}?${panel}`);
    const box = drawer.getByRole("textbox", { name: "Message", exact: true });
    await box.fill(text);
    await expect(box).toHaveAccessibleDescription(/^Request to @coder/);
    await box.press("Enter");
    await expect(box).toHaveValue("");
    await expect(drawer.getByText(text, { exact: true })).toBeInViewport();
  }

  await test.step("a thread", () => send(`thread=${first.id}`, "One more thing"));
  await test.step("which can be searched", async () => {
    await drawer.getByRole("searchbox").fill("step 1");
    await expect(drawer.getByRole("article")).toHaveCount(12);
    await expect(drawer).toContainText("12 of 32 messages");
  });
  await test.step("an agent's drawer, with each recipient", async () => {
    await office.agent("qa");
    await send(`agent=${coder.id}`, "Agree it with @qa first");
    await expect(drawer.getByRole("status").filter({ hasText: "Agree it" })).toContainText(/To coder.*To qa/);
  });
});
