import { changesTo, PlayedRunner } from "@/test/office/landing";
import { asGitHub, FAILED_RUN } from "@/test/office/triggers";
import { startListener } from "@/test/services/listener";
import { expect } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button } from "./fixtures/dashboard";
import { test } from "./signed-in";

test("an installed app, which has no address bar, takes a pasted sign-in link", async ({ office, page, server }) => {
  const field = page.getByLabel("Or paste a link here");
  const { url } = await server.client.createLoginLink({ office: office.slug });
  await page.goto(server.url);
  await field.fill(url.replace(/#.*/, ""));
  await field.press("Enter");
  await expect(field).toHaveAccessibleDescription(/not a sign-in link/);
  await field.fill(` ${url} `);
  await field.press("Enter");
  await page.waitForURL(`**${office.path}`);
});

test("a link to an item outlasts signing in, and says what it was and who settled it", async ({
  office,
  page,
  server,
}) => {
  const [ann, mina] = [await office.agent("ann"), await office.person("mina", "reviewer")];
  const approval = await ann.requestApproval({ title: "rm build/**/*.js" });
  const item = `${server.url}${office.path}/needs/${approval.id}`;
  await page.goto(item);
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await page.getByLabel("Or paste a link here").fill((await server.client.createLoginLink({})).url);
  await page.keyboard.press("Enter");
  await expect(button(page.getByRole("main"), "Allow")).toBeVisible();
  expect(page.url()).toBe(item);

  await mina.denyApproval(approval.id, {});
  await expect(page.getByRole("main")).toContainText(
    /no longer needs you.*rm build\/\*\*\/\*\.js.*It was denied by mina/,
  );
  await page.goto((await server.client.createLoginLink({ office: office.slug })).url);
  await page.waitForURL(`**${office.path}`);
});

test("an admin adds a webhook and a trigger, and GitHub's event becomes a job that waits for a person", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 400/);
  const dialog = page.getByRole("dialog");
  const runner = await PlayedRunner.start({ ...office, lead: office }, "dev", { when: "checks_pass" });

  await test.step("a webhook's test, and its error", async () => {
    const listener = await startListener();
    await page.goto(`${office.path}/settings/webhooks`);
    await button(page, "Add a webhook").click();
    await dialog.getByLabel("Address").fill("hooks.example.com");
    await button(dialog, "Add webhook").click();
    await expect(dialog.getByLabel("Address")).toHaveAccessibleDescription(/starts with https/);
    await dialog.getByLabel("Address").fill(listener.url);
    await button(dialog, "Add webhook").click();
    listener.answer = () => 404;
    await button(page, "Send a test").click();
    await button(page, "Last deliveries").click();
    await expect(page.getByRole("list", { name: "Webhooks" })).toContainText("It answered 404 Not Found.");
    await expectAccessible(page);

    await button(page, "Edit").click();
    await expect(dialog.getByLabel("Send to").getByRole("option")).toHaveText(["Slack", "Discord", "ntfy"]);
    await dialog.getByLabel("What it is sent").selectOption("The events that I list");
    await dialog.getByRole("textbox", { name: "Events" }).fill("job_created, job_updated");
    await button(dialog, "Save").click();
    await expect(page.getByText("Slack at 127.0.0.1 gets job created, job updated.")).toBeVisible();
    await button(page, "Remove").click();
    await button(dialog, "Remove").click();
    await expect(page.getByText("No webhooks")).toBeVisible();
    await listener.close();
  });

  await page.goto(`${office.path}/settings/triggers`);
  await button(page, "Add a trigger").click();
  await dialog.getByLabel("Name").fill("CI");
  await dialog.getByLabel("Only when").fill("workflow_run.conclusion: failure, timed_out");
  await dialog.getByLabel("Owner").selectOption("dev");
  await dialog.getByLabel("Title").fill("Mend the build");
  await button(dialog, "Add trigger").click();
  const url = await dialog.getByText(/^http.*\/api\/triggers\//).innerText();
  const secret = await dialog.getByText(/^whsec_/).innerText();
  await button(dialog, "Done").click();

  const body = JSON.stringify(FAILED_RUN);
  for (const each of [body.replace("failure", "success"), body])
    expect((await fetch(url, asGitHub(secret.trim(), each))).status).toBe(202);
  await button(page, "Last deliveries").click();
  await expect(page.getByText("workflow_run.conclusion is not failure or timed_out.")).toBeVisible();
  await expectAccessible(page);
  await runner.answer(await office.getJob("1"), changesTo("ci.ts"));
  expect(await runner.check()).toMatchObject({ status: "in_review", landing: null });
  await page.getByRole("link", { name: "Job 1" }).click();
  await expect(page.getByText("An outside event began it")).toBeVisible();
  await button(page, "Land").click();
  await expect.poll(async () => (await office.getJob("1")).landing?.state).toBe("queued");
});

test("after an hour away, a person is told what happened, until they dismiss it", async ({ office, floor: page }) => {
  const summary = page.getByText("While you were away:").locator("..");
  await expect(page.getByRole("region", { name: "Needs you" })).toBeVisible();
  const runner = await PlayedRunner.start({ ...office, lead: office }, "dev");
  const { id } = await runner.approved();
  await office.reportLanding((await runner.take("landing")).id, { job_ids: [id], outcome: "landed" });
  await office.createJob({ title: "Hopeless", status: "failed" });
  await runner.checked();

  await expect(page.getByRole("region", { name: "Needs you" })).toContainText("Add sign-in");
  await expect(summary).toHaveCount(0);

  // The page is left first, so that it cannot see the person again in between.
  await page.goto("about:blank");
  await page.clock.setSystemTime(Date.now() + 3_660_000);
  await page.goto(office.path);
  await expect(summary).toContainText("1 job landed, 1 job failed, 1 thing needs you.");
  await button(page, "Catch up").click();
  await expectAccessible(page);
  await page.getByRole("list", { name: "Failed" }).getByRole("link", { name: "Job 2: Hopeless" }).click();
  await expect(page.getByRole("heading", { name: "Job 2: Hopeless" })).toBeVisible();
  await button(page, "Dismiss the summary").click();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Job 2: Hopeless" })).toBeVisible();
  await expect(summary).toHaveCount(0);
});
