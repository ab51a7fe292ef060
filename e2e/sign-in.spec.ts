import type { Page } from "@playwright/test";
import { makeCertificates } from "@/test/services/certificates";
import { freePort } from "@/test/services/daemon";
import { startNginx } from "@/test/services/nginx";
import { expect, startServer, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { submitDialog } from "./fixtures/controls";
import { button, composer, connection, desk, logLine } from "./fixtures/dashboard";
import { createTestOffice } from "./fixtures/test-office";

const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

async function send(page: Page, text: string, to = "lead"): Promise<void> {
  await composer(page).fill(`@${to} ${text}`);
  // Until the roster has loaded, the name is nobody's and Enter does nothing.
  await expect(button(page.locator("form").filter({ has: composer(page) }), "Send")).toBeEnabled();
  await composer(page).press("Enter");
}

async function pressSignOut(page: Page): Promise<void> {
  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
}

test("a person who is invited to two offices uses both, and keeps one when removed from the other", async ({
  server,
  office,
  openBrowser,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 40[14]/);
  const annex = await createTestOffice(server);
  await annex.updateOffice({ name: "Annex" });
  const first = await openBrowser({ loginUrl: (await office.person("rita", "reviewer")).loginUrl });
  const second = await first.context().newPage();

  await second.goto((await annex.person("rkim", "reviewer")).loginUrl);
  await expect(heading(second, "Join Annex as rkim?")).toBeVisible();
  await button(second, "Continue as rkim").click();
  await expect(second).toHaveURL(server.url + annex.path);
  for (const [page, where, handle] of [
    [first, office, "rita"],
    [second, annex, "rkim"],
  ] as const) {
    await send(page, "Hello");
    await expect.poll(async () => (await where.listMessages()).data[0]?.from_handle).toBe(handle);
  }
  await button(second, "Annex").click();
  await expect(second.getByRole("menuitemcheckbox")).toHaveText([/Test office.*@rita/, /Annex.*@rkim/]);
  await second.keyboard.press("Escape");

  await test.step("removal says so, and offers the other office", async () => {
    await office.removeMember("rita");
    await expect(heading(first, "You no longer have access to Test office")).toBeVisible();
    await expect(first.getByRole("link")).toHaveText([/Annex/]);
    await expectAccessible(first);
    await first.reload();
    await first.getByRole("link", { name: "Annex" }).click();
    await expect(connection(first)).toHaveText("Live");
    await expect(first).toHaveURL(server.url + annex.path);
  });
});

test("a link for someone else asks before it is spent, and every tab follows", async ({
  server,
  office,
  floor,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 401/);
  const { loginUrl } = await office.person("rita", "reviewer");
  await expect(connection(floor)).toHaveText("Live");
  const tab = await floor.context().newPage();

  await tab.goto(loginUrl);
  await expect(heading(tab, "Switch to rita?")).toBeVisible();
  await expect(tab.getByRole("main")).toContainText("signed out as Lead");
  await expectAccessible(tab);
  await button(tab, "Stay as Lead").click();
  await expect(button(tab, "Account")).toContainText("Lead");

  await tab.goto(loginUrl);
  await button(tab, "Continue as rita").dblclick();
  await expect(tab).toHaveURL(server.url + office.path);
  for (const page of [floor, tab]) await expect(button(page, "Account")).toContainText("rita");
  await expect(floor.getByText("You are now signed in as rita, and no longer as Lead.")).toBeVisible();
  await send(floor, "Who am I?");
  await expect.poll(async () => (await office.listMessages()).data[0]?.from_handle).toBe("rita");
});

test("a tab that has missed the change of person writes nothing as the new one", async ({
  office,
  floor,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 40[13]|net::ERR_FAILED/);
  await office.agent("coder");
  await expect(desk(floor, "coder")).toBeVisible();
  await floor.route("**/api/**", (route) => (route.request().method() === "GET" ? route.abort() : route.continue()));
  // A page hears nothing of what it stores itself, and this one can read nothing.
  await floor.evaluate(
    async (code) => {
      const headers = { "Crewfloor-Browser-Key": localStorage.getItem("crewfloor-browser-key") };
      const answer = await fetch("/api/session", { method: "POST", headers, body: JSON.stringify({ code }) });
      localStorage.setItem("crewfloor-browser-key", (await answer.json()).browser_key);
    },
    new URL((await office.person("rita", "reviewer")).loginUrl).hash.slice(1),
  );
  const refused = floor.waitForResponse((answer) => answer.request().method() === "POST");
  await send(floor, "Meant as the owner", "coder");
  expect((await refused).status()).toBe(403);
  expect((await office.listMessages()).data).toEqual([]);
});

test("signing out warns someone whom only an admin can let back", async ({ office, openBrowser, consoleErrors }) => {
  consoleErrors.allow(/status of 401/);
  const page = await openBrowser({ loginUrl: (await office.person("rita", "reviewer")).loginUrl });
  await pressSignOut(page);
  await expect(page.getByRole("dialog")).toContainText(/new link from an admin.*Test office/);
  await expectAccessible(page);
  await submitDialog(page, "Sign out");
  await expect(heading(page, "Sign in")).toBeVisible();
});

test("the owner sets their name", async ({ office, floor }) => {
  await button(floor, "Account").click();
  await floor.getByRole("menuitem", { name: "Change your name" }).click();
  try {
    await submitDialog(floor, "Save", { Name: "김민준" });
    await expect(button(floor, "Account")).toContainText("김민준");
    expect(await office.getAgent("lead")).toMatchObject({ name: "김민준", handle: "lead" });
  } finally {
    // Later tests' offices, on the same server, would start with the name.
    await office.updateMember("lead", { name: "Lead" });
  }
});

test("after a quarter of an hour a person's own link has expired and says so, and an invitation has not", async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 401/);
  const jumpingClock = `const Real = Date;
    let ahead = 0;
    process.on("SIGUSR2", () => console.log("Ahead by", ahead = 16 * 60000));
    globalThis.Date = new Proxy(Real, {
      construct: (_, args, target) => Reflect.construct(Real, args.length ? args : [Real.now() + ahead], target),
    });`;
  const server = await startServer({
    env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(jumpingClock)}` },
  });
  const office = await createTestOffice(server);
  const [own, invited] = [await server.client.createLoginLink(), await office.person("rita", "reviewer")];
  server.process().child.kill("SIGUSR2");
  await server.process().waitFor(/Ahead by/);

  await page.goto(own.url);
  await expect(page.getByRole("main").getByRole("alert")).toContainText("has expired");
  await expect(heading(page, "Sign in")).toBeVisible();
  await page.goto(invited.loginUrl);
  await expect(connection(page)).toHaveText("Live");

  await page.goto(own.url);
  await expect(heading(page, "You are still signed in")).toBeVisible();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("has expired");
  await page.close();
  await server.stop();
});

test("behind the manual's HTTPS proxy, a link signs in, writes and streams, and signing out ends it", async ({
  browser,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 401/);
  const port = await freePort();
  const nginx = await startNginx([`http://127.0.0.1:${port}`], makeCertificates("127.0.0.1", "nobody").server);
  const server = await startServer({ port, env: { CREWFLOOR_PUBLIC_URL: nginx.url } });
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  consoleErrors.watch(context);
  try {
    const office = await createTestOffice(server);
    const page = await context.newPage();
    await page.goto((await office.person("rita", "reviewer")).loginUrl);
    await expect(page).toHaveURL(nginx.url + office.path);
    expect(await context.cookies()).toMatchObject([{ name: "crewfloor_session", secure: true, httpOnly: true }]);

    await expect(connection(page)).toHaveText("Live");
    await office.sendMessage({ content: "Through the proxy" });
    await expect(logLine(page, "Through the proxy")).toBeVisible();
    await send(page, "And back");
    await expect.poll(async () => (await office.listMessages()).data[0]?.from_handle).toBe("rita");

    await pressSignOut(page);
    await submitDialog(page, "Sign out");
    await expect(page).toHaveURL(`${nginx.url}/login`);
    expect(await context.cookies()).toEqual([]);
  } finally {
    await context.close();
    await Promise.all([server.stop(), nginx.close()]);
  }
});
