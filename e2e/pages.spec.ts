import type { Page } from "@playwright/test";
import { expect } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { crowdPages } from "./fixtures/crowded-pages";
import { navigate } from "./navigate";
import { test } from "./signed-in";

const FORMS = {
  "/rooms?new=1": "Participants",
  "/jobs?new=1": "Pull request",
  "/history?priority=high": "Correlation id",
  "/settings/agents?new=1": "Daily token budget",
};

/** The page's own content: its dialog if one is open. */
const content = (page: Page) => page.locator("main:not([aria-hidden]), [role=dialog]").last();

async function expectLoaded(page: Page, text: string) {
  await expect(content(page).getByText(text).first()).toBeVisible();
  await expect(page.getByRole("status", { name: /^Loading/ })).toHaveCount(0);
}

async function visit(page: Page, path: string, text: string) {
  await navigate(page, path);
  await expectLoaded(page, text);
}

test("every page beyond the floor passes axe in both themes, logs no error, and fits a phone", async ({
  office,
  blank: page,
}) => {
  test.slow();
  for (const [path, text] of Object.entries({ ...(await crowdPages(office)), ...FORMS })) {
    await page.setViewportSize({ width: 1440, height: 900 });
    // Each is loaded afresh, as from a bookmark.
    await page.goto(office.path + path);
    await expectLoaded(page, text);
    await expectAccessible(page);

    await page.setViewportSize({ width: 390, height: 844 });
    const overflow = () => content(page).evaluate((element) => element.scrollWidth - element.clientWidth);
    await expect.poll(overflow, { message: `${path} scrolls sideways` }).toBe(0);
  }
});

test("a viewer is offered no decision and no change on any of them", async ({ office, blank: admin, signIn }) => {
  test.slow();
  const pages = await crowdPages(office);
  const viewer = await signIn({ loginUrl: (await office.person("viewer", "viewer")).loginUrl });
  // What only reads is listed, so that a new control fails here until it is hidden or added.
  const reading =
    /^(Close|Details|Read as chat|Make a link|New token|(Earlier|Later) round|Show more|Show as a list|Zoom out|1 hour|24 hours|7 days|30 days|Copy .*)$/;
  const filters = "search *, [type=search], [aria-label^='Show the ']";
  const openers = "[aria-expanded]:not([aria-haspopup]), article button, li > button, [data-job]";
  const offered = async (page: Page) => {
    const controls = content(page).locator(
      `:is(button, input, select, textarea):enabled:not(${filters}, ${openers}), a[download], [draggable=true]`,
    );
    const names = await controls.evaluateAll((all) => all.map((control) => control.ariaLabel ?? control.textContent));
    return names.filter((name) => !reading.test(name ?? ""));
  };

  for (const [path, text] of Object.entries(pages)) {
    await visit(viewer, office.path + path, text);
    expect.soft(await offered(viewer), path).toEqual([]);
  }
  await visit(admin, `${office.path}/history/dead-letters`, "Fatal error");
  expect(await offered(admin), "the same check, for an admin").toEqual(["Retry", "Discard"]);
});

test("a link to nothing says so, and a board that cannot be read says why once and recovers", async ({
  office,
  blank: page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 40[04]/);
  for (const [path, noun] of Object.entries({ "/rooms/": "room", "/jobs?job=": "job", "/history/threads/": "thread" }))
    await visit(page, office.path + path + office.id, `There is no such ${noun}`);

  await page.goto(`${office.path}/jobs?owner=later`);
  await expect(content(page).getByRole("alert")).toHaveText([/later/]);
  await office.createJob({ title: "Catch up", agent_id: (await office.agent("later")).id });
  await expect(page.getByRole("region", { name: "Ready" })).toContainText("Catch up");
  await expect(content(page).getByRole("combobox").filter({ hasText: "Every owner" })).toHaveValue("later");
});
