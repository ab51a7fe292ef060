import type { Locator, Page } from "@playwright/test";
import { expect } from "./fixtures";
import { button, field, submitDialog } from "./fixtures/controls";
import { createTestOffice } from "./fixtures/test-office";
import { test } from "./signed-in";

/** The server does the next write to `path`, and the browser never hears of it. */
async function loseNextAnswer(page: Page, path: string) {
  let lost = false;
  await page.route(`**${path}`, async (route) => {
    if (lost || route.request().method() !== "POST") return route.fallback();
    lost = true;
    await route.fetch();
    await route.abort();
  });
}

/** A double click whose second half comes only after `between`, wherever that leaves the pointer. */
async function slowDoubleClick(target: Locator, between: () => Promise<unknown>) {
  await target.click();
  await between();
  await target.page().mouse.down({ clickCount: 2 });
  await target.page().mouse.up({ clickCount: 2 });
}

async function openNewOffice(page: Page) {
  await button(page, "Test office").click();
  await page.getByRole("menuitem", { name: "New office" }).click();
}

async function editAgent(page: Page, handle: string) {
  await button(page, `Manage ${handle}`).click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
}

test("a double click does its work once, even if the button has changed by the second click", async ({
  office,
  floor: page,
}) => {
  const writes: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && writes.push(request.url().replace(/.*\//, "")));
  await office.agent("coder");

  await slowDoubleClick(button(page, "Pause all"), async () => {
    await expect(button(page, "Resume all")).not.toHaveAttribute("aria-busy");
  });

  await page.getByRole("link", { name: "Jobs" }).click();
  await slowDoubleClick(button(page, "New job").first(), () => expect(page.getByRole("dialog")).toBeVisible());
  await field(page, "Title").fill("Only one");
  await button(page, "Create job").evaluate((create: HTMLElement) => [create.click(), create.click()]);
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.goto(`${office.path}/rooms?new=1`);
  await field(page, "Title").fill("Only one");
  await page.getByRole("checkbox", { name: "coder" }).check();
  await button(page, "Start room").dblclick();
  await page.waitForURL("**/rooms/*");

  expect(writes).toEqual([office.slug, "jobs", "collaborations"]);
  expect((await office.getOffice()).status).toBe("paused");
});

test("trying again after a lost answer gives the first result", async ({
  server,
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/net::ERR_FAILED/);
  const unreachable = page.getByRole("alert").filter({ hasText: "Cannot reach Crewfloor" });

  await test.step("a room post, which can then be said again on purpose", async () => {
    await office.agent("coder");
    const room = await office.openRoom({ title: "Design", participants: ["coder"] });
    const posts = async () => (await office.listRoomMessages(room.id)).data.filter(({ content }) => content === "Yes");
    const box = field(page, "Message to the room");
    await page.goto(`${office.path}/rooms/${room.id}`);
    await loseNextAnswer(page, `/collaborations/${room.id}/messages`);
    await box.fill("Yes");
    await box.press("Enter");
    await expect(unreachable).toBeVisible();
    await box.press("Enter");
    await expect(box).toHaveValue("");
    expect(await posts()).toHaveLength(1);
    await box.fill("Yes");
    await box.press("Enter");
    await expect(box).toHaveValue("");
    expect(await posts()).toHaveLength(2);
  });

  await test.step("a new agent, across a reload, with a token that works", async () => {
    await page.goto(`${office.path}/settings/agents?new=1`);
    await loseNextAnswer(page, "/agents");
    await submitDialog(page, "Add agent", { Handle: "tester" });
    await expect(unreachable).toBeVisible();
    await page.reload();
    await expect(field(page, "Handle")).toHaveValue("tester");
    await submitDialog(page, "Add agent");
    const lines = await page.getByRole("dialog", { name: "Connect tester" }).getByRole("tabpanel").innerText();
    const tester = server.as(String(/Bearer ([\w.-]+)/.exec(lines)?.[1])).office(office.slug);
    expect((await tester.getAgent("me")).handle).toBe("tester");
  });
});

test("typed text outlasts another tab, a reload and a click outside, and is its author's alone", async ({
  server,
  office,
  blank: page,
  consoleErrors,
}) => {
  // A read may be on its way when the person signs out.
  consoleErrors.allow(/status of 401/);
  const coder = await office.agent("coder");
  const stored = () => page.evaluate(() => JSON.stringify({ ...localStorage }));

  await test.step("unsaved limits", async () => {
    await page.goto(`${office.path}/settings/limits`);
    await field(page, "Attempts").fill("9");
    await page.getByRole("link", { name: "Partners" }).click();
    await expect(page.getByText("No partners")).toBeVisible();
    await page.getByRole("link", { name: "Limits" }).click();
    await expect(field(page, "Attempts")).toHaveValue("9");
    await page.reload();
    await expect(field(page, "Attempts")).toHaveValue("9");
  });

  await test.step("a change that someone else made meanwhile is shown before it is replaced", async () => {
    await (await office.person("mina", "admin")).updateOffice({ settings: { max_attempts: 7 } });
    await expect(page.getByRole("main")).toContainText("@mina changed “Attempts” to 7");
    await button(page, "Keep theirs").click();
    await expect(field(page, "Attempts")).toHaveValue("7");
    await field(page, "Attempts").fill("9");
  });

  await test.step("another office has none of it", async () => {
    await page.goto(`${(await createTestOffice(server)).path}/settings/limits`);
    await expect(field(page, "Attempts")).toHaveValue("5");
  });

  await test.step("a dialog keeps its text, but stores no token", async () => {
    await page.goto(`${office.path}/settings/agents`);
    await editAgent(page, "coder");
    await field(page, "Instructions").fill(`Sign in with ${coder.token}`);
    await page.mouse.click(5, 400);
    await expect(page.getByRole("dialog")).toBeHidden();
    await editAgent(page, "coder");
    await expect(field(page, "Instructions")).toHaveValue(`Sign in with ${coder.token}`);
    expect(await stored()).toContain("Sign in with");
    expect(await stored()).not.toContain(coder.token);
  });

  await test.step("the text outlasts what it was for, and goes at sign-out", async () => {
    await office.removeAgent(coder.id);
    await expect(page.getByRole("dialog")).toBeHidden();
    await page.getByRole("link", { name: "General" }).click();
    await expect(page.getByRole("region", { name: "Unsent text" })).toContainText("Sign in with");
    await button(page, "Account").click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(page.getByRole("dialog")).toContainText("will be discarded");
    await submitDialog(page, "Sign out");
    await page.waitForURL("**/login");
    expect(await stored()).not.toContain("crewfloor-draft");
  });
});

test("an agent's form saves all or nothing, and removing the agent names its jobs", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 40[09]/);
  const coder = await office.agent("coder");
  await office.createJob({ title: "Mend the login", agent_id: coder.id });
  await page.goto(`${office.path}/settings/agents`);
  await editAgent(page, "coder");
  await submitDialog(page, "Save", { Name: "", Topics: "ci.>" });
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveCount(1);
  expect((await coder.getAgent("me")).topics).toEqual([]);
  await expect(field(page, "Name")).toHaveAccessibleDescription("Must not be empty.");
  await expect(field(page, "Name")).toBeFocused();

  await field(page, "Name").fill("Ada");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveCount(0);
  await submitDialog(page, "Save");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await coder.getAgent("me")).toMatchObject({ name: "Ada", topics: ["ci.>"] });

  await button(page, "Add agent").click();
  await submitDialog(page, "Add agent", { Handle: "coder" });
  await expect(field(page, "Handle")).toHaveAccessibleDescription(/is taken/);
  await button(page, "Cancel").click();

  await button(page, "Manage coder").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await expect(page.getByRole("dialog")).toContainText(/1 open job.*Mend the login/);
});

test("a mistake gets one error, in plain words at its field, and erasing asks first", async ({
  server,
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 409/);
  const errors = page.getByRole("main").getByRole("alert");
  const retention = async () => (await office.getOffice()).settings.message_retention_days;

  await test.step("a limit below its least", async () => {
    await page.goto(`${office.path}/settings/limits`);
    await field(page, "Messages a minute").fill("-5");
    await button(page, "Save").click();
    await expect(errors).toHaveText(["Must be at least 1."]);
    await expect(field(page, "Messages a minute")).toHaveAccessibleDescription(/Must be at least 1/);
    await field(page, "Messages a minute").fill("5");
    await expect(errors).toHaveCount(0);
  });

  await test.step("the name of another office", async () => {
    await server.client.createOffice({ name: `Twin of ${office.slug}` });
    await openNewOffice(page);
    await submitDialog(page, "Create office", { Name: `Twin of ${office.slug}` });
    await expect(field(page, "Name")).toHaveAccessibleDescription(/Choose another name/);
    await expect(page.getByRole("dialog")).not.toContainText("slug");
    await button(page, "Close").click();
  });

  await test.step("a shorter retention asks, and a longer one does not", async () => {
    await field(page, "Keep message text").fill("0.001");
    await button(page, "Save").click();
    await expect(page.getByRole("dialog")).toContainText("older than 1 minute");
    await submitDialog(page, "Cancel");
    expect(await retention()).toBeNull();
    await button(page, "Save").click();
    await submitDialog(page, "Save and erase");
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(page.getByText("Unsaved changes")).toBeHidden();
    expect(await retention()).toBe(0.001);
    await field(page, "Keep message text").fill("30");
    await button(page, "Save").click();
    await expect.poll(retention).toBe(30);
  });
});

test("each partner's line says what is so, and an office sees who has asked", async ({
  server,
  office,
  blank: page,
  signIn,
}) => {
  const [archived, asking, silent] = [
    await createTestOffice(server),
    await createTestOffice(server),
    await createTestOffice(server),
  ];
  const unknown = ["nowhere-1", "nowhere-2", "nowhere-3", "nowhere-4"];
  for (const other of [archived, asking]) await other.setPolicy({ can_collaborate_with: [office.slug] });
  await office.setPolicy({ can_collaborate_with: [archived.slug, silent.slug, ...unknown] });
  await archived.updateOffice({ status: "archived" });
  const row = (within: Page, slug: string) => within.getByRole("listitem").filter({ hasText: slug });

  await page.goto(`${office.path}/settings/partners`);
  await expect(row(page, archived.slug)).toContainText("Archived");
  await expect(row(page, "nowhere-1")).toContainText("No such office");
  await expect(row(page, silent.slug)).toContainText("Waiting for them");
  await expect(row(page, asking.slug)).toBeVisible();
  await field(page, "Partner’s slug").fill("nowhere-5");
  await button(page, "Add partner").click();
  await expect(field(page, "Partner’s slug")).toHaveAccessibleDescription(/no such office/);

  await test.step("an invited admin cannot tell a silent office from none", async () => {
    const mina = await signIn({ loginUrl: (await office.person("mina", "admin")).loginUrl });
    await mina.goto(`${office.path}/settings/partners`);
    await expect(row(mina, archived.slug)).toContainText("Archived");
    const about = async (slug: string) => (await row(mina, slug).innerText()).replace(slug, "");
    expect(await about("nowhere-1")).toBe(await about(silent.slug));

    await button(mina, `Accept ${asking.slug}`).click();
    await expect(row(mina, asking.slug)).toContainText("Connected");
    await field(mina, "Find partners").fill("nowhere-2");
    await expect(mina.getByRole("main").getByRole("listitem")).toHaveCount(1);
    await expect(mina.getByText("1 of 7 partners")).toBeVisible();
  });
});
