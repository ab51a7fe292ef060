import type { Page } from "@playwright/test";
import { type Actor, expect, type TestOffice } from "./fixtures";
import { button, field, region, submitDialog } from "./fixtures/controls";
import { offerJob } from "./fixtures/dashboard";
import { test } from "./signed-in";

const NOTE = "Note (optional)";
const dialog = (page: Page, name: string) => page.getByRole("dialog", { name, exact: true });

async function inReview(office: TestOffice, owner: Actor, title: string) {
  const job = await office.createJob({ title, agent_id: owner.id });
  await owner.reply(String(job.request_id), { content: "It works" });
  return job;
}

test("whoever decides second is told who was first, overwrites nothing, and keeps what they typed", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 409/);
  const [be, rita] = [await office.agent("be"), await office.person("rita", "reviewer")];
  const { id } = await inReview(office, be, "Fix login");
  await page.goto(`${office.path}/jobs?job=${id}`);

  await test.step("sending back a job that has just been marked done", async () => {
    await button(page, "Send back").click();
    await field(page, NOTE).fill("Cover expired tokens");
    await rita.updateJob(id, { status: "done" });
    await expect(page.locator("section[aria-label=Done]")).toContainText("Fix login");
    await button(dialog(page, "Send the job back"), "Send back").click();
    await expect(page.getByRole("alert").filter({ hasText: "Already decided: @rita marked it done" })).toBeVisible();
    await expect(button(page, "Send back anyway")).toBeVisible();
    await button(page, "Cancel").click();
    await expect(dialog(page, "Fix login")).toContainText("Cover expired tokens");
    expect(await office.getJob(id)).toMatchObject({ status: "done", note: null });
  });

  await test.step("saving a description that someone else has rewritten, also after a reload", async () => {
    const edit = async (mine: string, theirs: string) => {
      await field(page, "Description").fill(mine);
      await rita.updateJob(id, { description: theirs });
      await expect(page.getByText(theirs, { exact: true })).toBeAttached();
    };
    const isRefused = async (theirs: string) => {
      await submitDialog(page, "Save");
      await expect(dialog(page, "Edit the job").getByRole("alert")).toContainText("@rita changed its text");
      expect((await office.getJob(id)).description).toBe(theirs);
    };
    await button(page, "Edit").click();
    await edit("Mine", "Hers");
    await isRefused("Hers");
    await edit("Mine again", "Hers again");
    await page.reload();
    await button(page, "Edit").click();
    await isRefused("Hers again");
    await submitDialog(page, "Save");
    await expect.poll(() => office.getJob(id)).toMatchObject({ description: "Mine again" });
  });

  await test.step("answering a question that was asked before the job changed", async () => {
    const [one, two] = [await office.createJob({ title: "One" }), await office.createJob({ title: "Two" })];
    const last = await office.createJob({ title: "Last", depends_on: [one.id, two.id] });
    await office.updateJob(one.id, { status: "failed" });
    await page.goto(`${office.path}/jobs?job=${last.id}`);
    await button(page, "Go on anyway").click();
    await rita.updateJob(two.id, { status: "failed" });
    await rita.updateJob(last.id, { title: "Last, after both" });
    await expect(page.locator("h2", { hasText: "Last, after both" })).toBeAttached();
    await submitDialog(page, "Go on");
    await expect(dialog(page, "Go on without that work?").getByRole("alert")).toContainText("@rita");
    expect((await office.getJob(last.id)).blocked_by).toHaveLength(2);
  });
});

test("a new job's text survives a click outside and a reload, and one press creates it once", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/net::ERR_/);
  await page.goto(`${office.path}/jobs?new=1`);

  await test.step("the text is kept", async () => {
    await field(page, "Title").fill("Fix login");
    await field(page, "Description").fill("Tokens expire too soon");
    await page.mouse.click(5, 400);
    await expect(page.getByRole("dialog")).toBeHidden();
    await button(page, "New job").click();
    await expect(field(page, "Title")).toHaveValue("Fix login");
    await page.reload();
    await expect(field(page, "Description")).toHaveValue("Tokens expire too soon");
  });

  await test.step("two clicks in one moment", async () => {
    await button(page, "Create job").evaluate((create: HTMLElement) => {
      create.click();
      create.click();
    });
    await expect(page.getByRole("dialog")).toBeHidden();
    await button(page, "New job").click();
    await expect(field(page, "Title")).toHaveValue("");
  });

  await test.step("a press whose answer is lost, and its repeat", async () => {
    await page.route("**/api/offices/*/jobs", (route) => route.fetch().then(() => route.abort()));
    await submitDialog(page, "Create job", { Title: "Fix logout" });
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Cannot reach");
    await page.unrouteAll();
    await submitDialog(page, "Create job");
    await expect(page.getByRole("dialog")).toBeHidden();
    expect((await office.listJobs()).data.map(({ title }) => title)).toEqual(["Fix logout", "Fix login"]);
  });
});

test("dragging a job from In review to In progress asks its owner", async ({ office, blank: page }) => {
  const be = await office.agent("be");
  const first = await inReview(office, be, "Fix login");
  await page.goto(`${office.path}/jobs`);
  // Until the members have been read, a drop takes the job for one that has no owner.
  await expect(field(page, "Show the jobs of").locator("option", { hasText: /^be$/ })).toBeAttached();
  await region(page, "In review").getByRole("article").dragTo(region(page, "In progress"));
  await expect(region(page, "In progress")).toContainText("Fix login");
  const { data } = await be.listMessages({ to: "me", open: true });
  expect(data).toMatchObject([{ context: { job_id: first.id }, content: expect.stringContaining("@lead sent this") }]);
});

test("a job whose owner was removed is offered to someone else, and never sent back to nobody", async ({
  office,
  blank: page,
}) => {
  const [gone, qa] = [await office.agent("gone"), await office.agent("qa")];
  const [first, second] = [await inReview(office, gone, "Fix login"), await inReview(office, gone, "Fix logout")];
  await office.removeAgent(gone.id);

  await page.goto(`${office.path}/jobs?job=${first.id}`);
  await expect(button(page, "Edit")).toBeVisible();
  for (const name of ["Send back", "Hand off"]) await expect(button(page, name)).toBeHidden();
  await expect(dialog(page, "Fix login")).toContainText("gone (removed)");
  await button(page, "Reassign").click();
  await submitDialog(page, "Reassign", { "New owner": "qa", [NOTE]: "Carry on" });
  await expect(field(page, "Owner")).toHaveValue("qa");
  await button(dialog(page, "Fix login"), "Close").click();

  await expect(region(page, "In review").getByRole("article")).toHaveText([/Fix logout/]);
  await region(page, "In review").getByRole("article").dragTo(region(page, "In progress"));
  await submitDialog(page, "Reassign", { "New owner": "qa" });
  await expect(region(page, "Ready").getByRole("article")).toHaveCount(2);
  expect((await qa.listMessages({ to: "me", open: true, order: "asc" })).data).toMatchObject([
    { context: { job_id: first.id }, content: expect.stringContaining("Carry on") },
    { context: { job_id: second.id } },
  ]);
});

test("a long column has its true count, the most pressing first, a search, and an end", async ({
  office,
  blank: page,
}) => {
  await office.createJob({ title: "The database is full", priority: "urgent" });
  await office.createJobs({ jobs: Array.from({ length: 149 }, (_, index) => ({ title: `Chore ${index + 2}` })) });
  await page.goto(`${office.path}/jobs`);
  const ready = region(page, "Ready");
  const cards = ready.getByRole("article");
  await expect.soft(ready.getByRole("heading")).toHaveText(/^Ready\s*150$/);
  await expect.soft(cards.first()).toContainText("The database is full");

  for (const shown of [60, 90, 120, 150]) {
    await button(ready, "Show more").click();
    await expect(cards).toHaveCount(shown);
  }
  await expect(button(ready, "Show more")).toBeHidden();
  await field(page, "Search jobs").fill("chore 14");
  await expect(ready.getByRole("heading")).toHaveText(/^Ready\s*12$/);
  await field(page, "Search jobs").fill("#77");
  await expect(cards).toHaveText([/Chore 77/]);
  await expect(region(page, "Done")).toContainText("None match");
});

test("withdrawing a handoff tells its sender, and says so if it has just been accepted", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 409/);
  const [be, qa] = [await office.agent("be"), await office.agent("qa")];
  const { job_id } = await offerJob(be, qa, "Search");
  await page.goto(`${office.path}/jobs?job=${job_id}`);
  const drawer = dialog(page, "Search");

  await button(drawer, "Withdraw").click();
  await submitDialog(page, "Withdraw", { [NOTE]: "Not yet" });
  await expect(drawer.getByRole("listitem")).toHaveText([/Cancelled.*Not yet/]);
  expect(await office.getJob(job_id)).toMatchObject({ agent_id: be.id });
  expect((await qa.claimInbox("me")).data).toEqual([]);
  expect((await be.listMessages({ to: "me" })).data[0]?.content).toContain("was cancelled: Not yet");

  const second = await be.requestHandoff({ job_id, to: "qa", reason: "Now" });
  await button(drawer, "Withdraw").click();
  await qa.acceptHandoff(second.id);
  await submitDialog(page, "Withdraw", { [NOTE]: "Wait for the review" });
  await expect(dialog(page, "Withdraw the offer").getByRole("alert")).toContainText("Already decided: @qa accepted");
  await button(page, "Cancel").click();
  await expect(drawer.getByRole("listitem")).toHaveText([/Cancelled.*by lead/, /Accepted.*by qa.*Wait for the review/]);
  expect(await office.getJob(job_id)).toMatchObject({ agent_id: qa.id });
});
