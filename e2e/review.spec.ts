import { changesTo, PlayedRunner } from "../test/office/landing";
import { expect } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, field, region, submitDialog } from "./fixtures/controls";
import { holdRequests } from "./hold-requests";
import { test } from "./signed-in";

/** One commit that changes all of these files. */
function changesToAll(paths: string[]) {
  const each = paths.map(changesTo);
  return { ...each[0], files: each.flatMap(({ files }) => files), diff: each.map(({ diff }) => diff).join("") };
}

test("a reviewer comments on a line, sends the job back, reads what is new, and lands it", async ({
  office,
  floor: page,
}) => {
  const critic = await office.agent("critic");
  const runner = await PlayedRunner.start({ lead: office, as: office.as }, "dev", { review_by: "critic" });
  const pass = async () => {
    const { agent_review } = await runner.check({
      output: "12 passed",
      duration_ms: 4200,
      needs_person: [{ reason: "protected_path", paths: [".github/ci.yml"] }],
    });
    await critic.reply(agent_review.request_id, { content: "The tests cover it.\n\nAPPROVE" });
  };
  const job = await runner.answer(undefined, changesToAll(["src/login.ts", ".github/ci.yml"]));
  await pass();
  await page.getByRole("link", { name: "Review", exact: true }).first().click();
  await expect(page.getByRole("main")).toContainText(
    /protected path.*Check passed.*approves nothing.*The tests cover it/s,
  );

  await button(region(page, "src/login.ts"), "Comment on line 2").click();
  await page.keyboard.type("Keep j and k here");
  await page.reload();
  await expect(field(page, "Comment on src/login.ts, line 2")).toHaveValue("Keep j and k here");
  await expectAccessible(page);
  await button(page, "Send back with 1 comment").click();
  const [{ message }] = (await runner.agent.claimInbox("me", { wait_s: 30 })).data;
  expect(message.content).toContain("> +new line\n\nKeep j and k here");

  const second = await runner.answer(job, changesToAll(["src/login.ts", ".github/ci.yml", "src/한글.ts"]));
  await pass();
  await expect(page.getByText("New work has arrived")).toBeVisible();
  await expect(button(page, "Land")).toBeHidden();
  await button(page, "Review the new work").click();
  await page.getByLabel("Since my last review").check();
  await expect(page.getByRole("navigation", { name: "Changed files" }).getByRole("button")).toHaveText(["한글.ts"]);

  const next = await runner.answer();
  await pass();
  await field(page, "Note with your decision").fill("Good work");
  await button(page, "Land").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(`Job ${next.number}`);
  expect((await office.getJob(job.id)).note).toBe("Good work");
  const run = await runner.take("landing");
  expect(run.jobs).toMatchObject([{ commit: second.changes.commit, approved_by: "lead" }]);

  await office.reportLanding(run.id, {
    job_ids: [job.id],
    outcome: "waiting",
    output: "Commit or stash src/login.ts.",
  });
  await page.goto(office.path);
  await expect(page.getByRole("link", { name: "Review", exact: true })).toBeVisible();
  await page.getByRole("link", { name: "Open the job" }).click();
  await expect(page.getByRole("main")).toContainText("Commit or stash src/login.ts.");
  await button(page, "Withdraw the approval").click();
  await expect(button(page, "Land")).toBeVisible();
  expect((await office.heartbeatRun(run.id)).job_ids).toEqual([]);
});

test("the comments on a job whose owner has gone reach whoever it is given to", async ({ office, blank: page }) => {
  const heir = await office.agent("heir");
  const runner = await PlayedRunner.start({ lead: office, as: office.as }, "dev");
  const job = await runner.checked();
  await office.removeAgent(runner.agent.id);
  await page.goto(`${office.path}/jobs/${job.number}`);
  await button(region(page, "app.ts"), "Comment on line 2").click();
  await page.keyboard.type("Handle the timeout");
  await button(page, "Reassign").click();
  await submitDialog(page, "Reassign", { "New owner": "heir", "Note (optional)": "Carry on" });
  const [{ message }] = (await heir.claimInbox("me", { wait_s: 30 })).data;
  expect(message.content).toContain('Carry on\n\nOn "app.ts", line 2:\n\nHandle the timeout');
  await expect(field(page, "Comment on app.ts, line 2")).toHaveCount(0);
});

test("an open page comes to say that a landing's runner has gone", async ({ office, blank: page }) => {
  const runner = await PlayedRunner.start({ lead: office, as: office.as }, "dev");
  const job = await runner.approved();
  await page.clock.install();
  await page.goto(`${office.path}/jobs/${job.number}`);
  await expect(page.getByText("Queued to land").first()).toBeVisible();
  // The runner is seen once more, so that the page has read this change before it counts as gone.
  await office.startRun(runner.sandboxId, { kind: "check" });
  await office.updateOffice({ settings: { offline_after_s: 3 } });
  await expect.poll(async () => (await office.getJob(job.id)).waiting_for).toMatch(/offline/);
  await page.clock.fastForward(15_000);
  await expect(page.getByText("Its runner is offline.")).toBeVisible();
  await office.updateOffice({ status: "paused" });
  await expect(page.getByText("The office is paused. Resume it to go on.")).toBeVisible();
});

test("a diff of 3,000 files draws only those in sight, and any of them can be reached", async ({
  office,
  blank: page,
}) => {
  const runner = await PlayedRunner.start({ lead: office, as: office.as }, "dev", { checks: false });
  const { diff, ...changes } = changesToAll(
    Array.from({ length: 3000 }, (_, n) => `pkg-${1000 + Math.floor(n / 10)}/file-${n % 10}.ts`),
  );
  const { id: diff_file_id } = await runner.agent.uploadFile(new Blob([diff]), { name: "job.patch" });
  const job = await runner.answer(undefined, { ...changes, diff_file_id });
  const letLoad = await holdRequests(page, `**/files/${diff_file_id}`);
  await page.goto(`${office.path}/jobs/${job.number}?split=1`);
  await expect(page.getByRole("status", { name: "Loading the diff" })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("0 files changed");
  letLoad();
  await expect(page.getByText("3,000 files changed").or(page.getByText("3000 files changed"))).toBeVisible();
  const current = page.getByRole("navigation", { name: "Changed files" }).locator("[aria-current]");
  for (const key of "jjjk") await page.keyboard.press(key);
  await expect(current).toHaveAttribute("title", "pkg-1000/file-1.ts");
  await expect(region(page, "pkg-1000/file-1.ts")).toBeInViewport();

  await expect(async () => {
    await region(page, "The work").evaluate((box) => box.scrollTo(0, box.scrollHeight));
    await expect(region(page, "pkg-1299/file-9.ts")).toBeInViewport({ timeout: 1000 });
  }).toPass();
  expect(await page.locator(".review-diff").count()).toBeLessThan(30);
});
