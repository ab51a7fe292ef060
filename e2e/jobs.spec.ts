import { expect } from "./fixtures";
import { button, field, region, submitDialog } from "./fixtures/controls";
import { diffOf } from "./fixtures/turns";
import { test } from "./signed-in";

test("a job is created, assigned, edited and dragged to done, and the board follows", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 400/);
  const be = await office.agent("be");
  await office.createJob({ title: "Someone else's", agent_id: (await office.agent("fe")).id, priority: "urgent" });
  await page.goto(`${office.path}/jobs`);
  await button(page, "New job").click();
  await submitDialog(page, "Create job", { Title: "x".repeat(201), Description: "Keep me", Priority: "high" });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("at most 200 characters");
  await submitDialog(page, "Create job", { Title: "Fix login" });

  await expect(region(page, "Ready").getByRole("article")).toHaveText([/Someone else's/, /Fix login/]);
  await button(region(page, "Ready"), "Fix login").click();
  await field(page, "Owner").selectOption("be");
  await button(page, "Apply").click();
  const { data: claims } = await be.claimInbox("me", { wait_s: 30 });
  expect(claims[0]?.message).toMatchObject({ priority: "high", content: expect.stringContaining("Keep me") });
  const jobId = String(claims[0]?.message.context?.job_id);

  await button(page, "Edit").click();
  await be.updateJob(jobId, { status: "processing", branch_name: "fix/login" });
  await expect(field(page, "Branch")).toHaveValue("fix/login");
  await submitDialog(page, "Save", { "Pull request": "12" });
  await expect(page.getByRole("dialog", { name: "Fix login" })).toContainText("#12");
  await button(page, "Close").click();

  await field(page, "Show the jobs of").selectOption("be");
  await expect(button(page, "Someone else's")).toBeHidden();
  // A card is moved at the version that it shows, and each column is read on its own.
  await expect(region(page, "In progress")).toContainText("#12");
  await region(page, "In progress").getByRole("article").dragTo(region(page, "Done"));
  await expect(region(page, "Done")).toContainText("Fix login");
  await expect(region(page, "In progress").getByRole("article")).toHaveCount(0);
  expect(await be.getJob(jobId)).toMatchObject({ status: "done", branch_name: "fix/login", pr_number: 12 });

  await button(page, "Fix login").click();
  await expect(field(page.getByRole("dialog", { name: "Fix login" }), "Status")).toHaveValue("done");
  await button(page, "Edit").click();
  await submitDialog(page, "Save", { "Pull request": "" });
  await expect(page.getByRole("dialog", { name: "Fix login" })).not.toContainText("#12");
  await field(page, "Owner").selectOption("");
  await button(page, "Apply").click();
  await expect.poll(() => be.getJob(jobId)).toMatchObject({ agent_id: null, pr_number: null });

  await button(page, "Close").click();
  await button(page, "New job").click();
  await submitDialog(page, "Create job", {
    Title: "Done by hand",
    Owner: "be",
    Status: "in_review",
    Result: "It works",
  });
  await expect(region(page, "In review")).toContainText(/Done by hand.*It works/);
});

test("a reviewer hands a job off, withdraws an offer and forces a return, and the trail shows each", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 409/);
  const [be, qa] = [await office.agent("be"), await office.agent("qa")];
  const job = await be.createJob({ title: "Search", agent_id: "me" });
  const first = await be.requestHandoff({ job_id: job.id, to: "qa", reason: "Please test" });
  await qa.acceptHandoff(first.id);
  await office.agent("ops");
  await page.goto(`${office.path}/jobs?job=${job.id}`);
  const drawer = page.getByRole("dialog", { name: "Search" });

  await button(drawer, "Hand off").click();
  await expect(field(page, "Recipient")).toBeFocused();
  await submitDialog(page, "Hand off", { Recipient: "ops", Reason: "Deploy it" });
  await button(drawer, "Withdraw").click();
  await submitDialog(page, "Withdraw", { "Note (optional)": "Not yet" });

  await button(drawer, "Hand off").click();
  await button(page, "Files, diff and notes").click();
  const diff = diffOf("search.ts", "limit = 0", "limit = 10");
  await field(page, "Read the diff from a file").setInputFiles({
    name: "a.patch",
    mimeType: "text/plain",
    buffer: Buffer.from(diff),
  });
  await expect(field(page, "Diff")).toHaveValue(diff);
  await submitDialog(page, "Hand off", { Recipient: "be", Reason: "It fails", "Pending tasks": "Fix\nTest" });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("be → qa → be");
  await page.getByRole("checkbox", { name: "Return it anyway" }).check();
  await submitDialog(page, "Hand off");
  await expect(drawer.getByRole("listitem")).toHaveText([/Please test/, /Cancelled.*Deploy it/, /It fails/]);
  await button(drawer, "Accept").click();
  await expect(field(drawer, "Owner")).toHaveValue("be");
  await expect(drawer.getByRole("listitem").first()).toContainText("Completed");
  await button(drawer, "Mark complete").click();
  await expect(drawer.getByRole("listitem")).toHaveText([
    /Completed.*Please test/,
    /Cancelled.*Deploy it.*Not yet/,
    /Completed.*It fails/,
  ]);
  expect((await be.listHandoffs()).data[0]?.context.pending_tasks).toEqual(["Fix", "Test"]);
  expect((await be.listHandoffs()).data.map(({ context }) => context.changes)).toEqual([
    { diff },
    undefined,
    undefined,
  ]);

  await button(drawer, "Close").click();
  await expect(page.getByRole("img", { name: "Held by be, then qa, then be" })).toBeVisible();
});

test("each attempt shows its own diff, and a decision about an older version is refused with what happened", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 409/);
  const be = await office.agent("be");
  const { id, request_id } = await office.createJob({ title: "Fix login", agent_id: be.id });
  await be.reply(String(request_id), {
    content: "Added a retry",
    context: { changes: { diff: diffOf("login.ts", "once", "twice") } },
  });
  const again = await office.updateJob(id, { status: "ready", note: "Take it out" });
  await be.reply(String(again.request_id), { content: "I reverted everything" });

  await page.goto(`${office.path}/jobs?job=${id}`);
  const drawer = page.getByRole("dialog", { name: "Fix login" });
  await expect(drawer).toContainText("I reverted everything");
  await expect(drawer).not.toContainText("login.ts");
  await button(drawer, "Attempt 1, by be: answered").click();
  await expect(drawer).toContainText(/Added a retry.*login\.ts.*Take it out/s);

  await button(drawer, "Send back").click();
  await be.updateJob(id, { status: "failed", result: "Two tests still fail" });
  await submitDialog(page, "Send back", { "Note (optional)": "Keep me" });
  await expect(page.getByRole("alert").filter({ hasText: "@be proposed to close it as failed" })).toBeVisible();
  await expect(field(page, "Note (optional)")).toHaveValue("Keep me");
  await button(page, "Cancel").click();
  await expect(drawer).toContainText("Not finished");
  await button(drawer, "Mark failed").click();
  await expect.poll(() => be.getJob(id)).toMatchObject({ status: "failed" });
});
