import { expect } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, field, region, submitDialog } from "./fixtures/controls";
import { PHONE } from "./fixtures/dashboard";
import { answerTurn } from "./fixtures/turns";
import { test } from "./signed-in";

test("a job is given dependencies, a pool and a budget, and the board says what it waits for and costs", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 409/);
  const be = await office.agent("be", { role: "Coder" });
  await office.agent("qa", { role: "Tester" });
  await office.createJob({ title: "Write the schema", agent_id: be.id });
  await page.goto(`${office.path}/jobs?new=1`);
  const card = (title: string) => page.getByRole("article").filter({ hasText: title });

  await field(page, "Find a job").fill("schema");
  await page.getByRole("checkbox", { name: "Job 1: Write the schema" }).check();
  await submitDialog(page, "Create job", { Title: "Test it", Owner: "any:tester", "Budget in dollars": "2.5" });
  await expect(card("Test it")).toContainText(/Waits for job 1.*budget \$2\.50.*Any tester agent.*Job 2/);
  await answerTurn(be, "Written", { usage: { cost_usd: 1.25 } });
  // Each column is read on its own, so a card that moves can be in two for a moment.
  await expect(region(page, "In review")).toContainText("Write the schema");
  await expect(card("Write the schema")).toHaveCount(1);
  await expect(card("Write the schema")).toContainText(/Cost \$1\.25.*Plan/);

  await test.step("a circle is refused at its field", async () => {
    await button(page, "Write the schema").click();
    await expect(page.getByRole("dialog").getByRole("link", { name: "Plan" }), "another depends on it").toBeVisible();
    await button(page, "Edit").click();
    await field(page, "Find a job").fill("#2");
    await page.getByRole("checkbox", { name: "Job 2: Test it" }).check();
    await submitDialog(page, "Save");
    await expect(page.getByRole("group", { name: "Comes after" }).getByRole("alert")).toContainText("#1 → #2 → #1");
    await button(page, "Cancel").click();
    await button(page, "Close").click();
  });

  await test.step("a dependency that failed is named, and a person lets the job go on", async () => {
    await office.updateJob("1", { status: "failed" });
    await expect(card("Test it")).toContainText("Job 1 failed");
    await button(page, "Test it").click();
    await expect(page.getByRole("list", { name: "Comes after" })).toContainText(/Job 1: Write the schema.*Failed/);
    await button(page, "Go on anyway").click();
    await submitDialog(page, "Go on");
    await expect(page.getByRole("dialog", { name: "Test it" })).toContainText("Waits for a free tester agent");
    await button(page, "Edit").click();
    await submitDialog(page, "Save", { "Budget in dollars": "" });
    await expect
      .poll(() => office.getJob("2"))
      .toMatchObject({ cost_budget_usd: null, pool: "tester", blocked_by: [] });
  });
});

test("a plan of 200 jobs is drawn with its progress, walked by keyboard, and listed on a phone", async ({
  office,
  blank: page,
}) => {
  const jobs = Array.from({ length: 200 }, (_, i) => ({
    key: `part-${i + 1}`,
    title: `Part ${i + 1}`,
    depends_on: i < 10 ? [] : [`part-${i - 9}`],
  }));
  await office.createJobs({ jobs });
  await office.createJob({ title: "Unrelated" });
  await page.goto(`${office.path}/jobs?q=%231`);
  await page.getByRole("link", { name: "Plan", exact: true }).click();
  const graph = region(page, "Graph");
  const node = (number: number) => page.getByRole("button", { name: new RegExp(`^${number} Part`) });
  await expect(graph.getByRole("button")).toHaveCount(200);
  await expect(graph.locator("svg").first().locator("path")).toHaveCount(190);
  await office.updateJob("1", { status: "done" });
  await expect(page.getByText("1 of 200 done")).toBeVisible();

  await node(1).focus();
  for (let step = 0; step < 19; step++) await page.keyboard.press("ArrowRight");
  await expect(node(191)).toBeFocused();
  await expect(node(191)).toBeInViewport();
  await expect(node(191)).toContainText("Waits for job 181");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Part 191" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(node(191)).toBeFocused();
  await field(page, "Find jobs").fill("#55");
  await expect(node(55)).toBeInViewport();

  await page.setViewportSize(PHONE);
  await page.reload();
  await expect(page.getByRole("list", { name: "Step 20" }).getByRole("button")).toHaveCount(10);
  await field(page, "Find jobs").fill("done");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/Part 1Done/]);
});

test("a schedule is made, run, edited, paused and deleted beside the board", async ({ office, blank: page }) => {
  await office.agent("be");
  await page.goto(`${office.path}/jobs`);
  await page.getByRole("link", { name: "Schedules" }).click();
  await button(page, "New schedule").click();
  await expect(field(page, "Owner")).toHaveAccessibleDescription(/Nobody works on a job until it has an owner/);
  const values = {
    Name: "Leap day",
    Pattern: "0 9 30 2 *",
    "Time zone": "Asia/Seoul",
    Owner: "be",
    Title: "Celebrate",
  };
  await submitDialog(page, "Create schedule", values);
  await expect(field(page, "Pattern")).toHaveAccessibleDescription(/This names a day that never comes/);
  await field(page, "Pattern").fill("0 9 29 2 *");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(/At 09:00.*February.*Next: .*Feb 29.*09:00/);
  await expectAccessible(page);
  await submitDialog(page, "Create schedule");

  const row = page.getByRole("list", { name: "Schedules" }).getByRole("listitem");
  await expect(row).toContainText(/A job for be: Celebrate.*Asia\/Seoul.*Next: .*Feb 29.*It has not run yet/);
  await button(row, "Run now").dblclick();
  await expect(row).toContainText(/Ran.*created job 1.*Job 1 is still open/);
  await expect(button(row, "Run now")).toBeHidden();
  await office.updateJob("1", { status: "done" });
  await expect(button(row, "Run now")).toBeVisible();

  await button(row, "Edit").click();
  await submitDialog(page, "Save", { "Each run": "request", Message: "Any news?" });
  await expect(row).toContainText("A message to be: Any news?");
  await button(row, "Pause").click();
  await expect(row).toContainText("Paused");
  expect((await office.listSchedules()).data).toMatchObject([
    { enabled: false, job: null, message: { message_type: "request" }, last_run: { outcome: "ran" } },
  ]);
  await button(row, "Delete").click();
  await submitDialog(page, "Delete");
  await expect(page.getByText("No schedules yet")).toBeVisible();
});
