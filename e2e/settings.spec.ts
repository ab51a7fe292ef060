import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect } from "./fixtures";
import { button, field, submitDialog } from "./fixtures/controls";
import { crowd, PHONE } from "./fixtures/dashboard";
import { createTestOffice } from "./fixtures/test-office";
import { dismissPassingToasts } from "./passing-toasts";
import { test } from "./signed-in";

async function manage(page: Page, subject: string, choice: string) {
  await button(page, `Manage ${subject}`).click();
  await page.getByRole("menuitem", { name: choice }).click();
}

test("an admin adds a sandbox, then edits, pauses, re-keys and removes its agents", async ({
  server,
  office,
  blank: page,
}) => {
  await page.goto(`${office.path}/settings/agents`);
  await button(page, "Add sandbox").click();
  await submitDialog(page, "Add sandbox", { Name: "backend", "Primary agent": "arch", "Sub-agents": "lint, 테스트" });
  const lines = page.getByRole("dialog", { name: "Connect the new agents" }).getByRole("tabpanel");
  await expect(lines).toHaveCount(3);
  const lint = server.as(String(/Bearer ([\w.-]+)/.exec(await lines.nth(1).innerText())?.[1])).office(office.slug);
  await button(page, "Done").click();

  await manage(page, "lint", "Edit");
  await submitDialog(page, "Save", {
    Role: "Linter",
    Capabilities: "style, types",
    "Daily token budget": "5000",
    Topics: "ci.>",
    Instructions: "Be terse.",
  });
  await expect(page.getByRole("list", { name: "Sandbox backend" })).toContainText("0 of 5K tokens today");
  await manage(page, "lint", "Edit");
  await submitDialog(page, "Save", { "Daily token budget": "" });
  await manage(page, "lint", "Pause");
  await expect(page.getByRole("list", { name: "Sandbox backend" })).toContainText("Paused");
  expect(await lint.getAgent("me")).toMatchObject({
    handle: "lint",
    role: "Linter",
    capabilities: ["style", "types"],
    topics: ["ci.>"],
    daily_token_budget: null,
  });

  await manage(page, "lint", "Team prompt");
  await expect(page.getByRole("dialog")).toContainText("Be terse.");
  await button(page, "Close").click();

  await manage(page, "lint", "Rotate token");
  await submitDialog(page, "Rotate token");
  await expect(page.getByRole("dialog")).toContainText("Bearer");
  await expect(lint.getAgent("me")).rejects.toMatchObject({ status: 401 });
  await button(page, "Close").click();

  await manage(page, "the sandbox backend", "Edit");
  await submitDialog(page, "Save", { Isolation: "moderate", "Primary agent": "테스트" });
  await expect(page.getByRole("list", { name: "Sandbox backend" })).toContainText("테스트Primary");
  await manage(page, "lint", "Edit");
  await submitDialog(page, "Save", { Sandbox: "" });
  await expect(page.getByRole("list", { name: "Agents in no sandbox" })).toContainText("lint");
  await manage(page, "lint", "Remove");
  await submitDialog(page, "Remove");
  await expect(page.getByRole("listitem").filter({ has: page.getByRole("button", { name: /^Manage/ }) })).toHaveText([
    /backendModerate/,
    /테스트Primary/,
    /arch/,
  ]);
  await manage(page, "the sandbox backend", "Remove");
  await submitDialog(page, "Remove");
  await expect(page.getByText("No agents yet")).toBeVisible();
});

test("a long roster is narrowed by any words about an agent", async ({ office, blank: page }) => {
  await crowd(office, 13);
  await page.goto(`${office.path}/settings/agents`);
  await field(page, "Find agents").fill("reviewer 프론트엔드");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/프론트엔드-1/, /agent-3/, /agent-6/]);
});

test("an invited person signs in by the link, gains controls when promoted, and manages only their own agents", async ({
  server,
  office,
  blank: page,
  openBrowser,
  consoleErrors,
}) => {
  await office.agent("leads");
  await page.goto(`${office.path}/settings/members`);
  await button(page, "Invite").click();
  await submitDialog(page, "Invite", { Handle: "mina", Access: "viewer", Email: "mina@example.com" });
  const loginUrl = await page
    .getByRole("dialog")
    .getByText(/\/login#/)
    .innerText();
  await button(page, "Done").click();
  const row = page.getByRole("listitem").filter({ hasText: "@mina" });
  await expect(row).toContainText("Invited");
  const mina = await openBrowser({ loginUrl });
  await mina.goto(`${office.path}/settings/agents`);
  await expect(mina.getByRole("main")).toContainText("leads");
  await expect(button(mina, "Add agent")).toBeHidden();

  await manage(page, "mina", "Edit");
  await submitDialog(page, "Save", { Access: "member", Email: "" });
  await expect(row).not.toContainText(/Invited|example\.com/);
  await button(mina, "Add agent").click();
  await submitDialog(mina, "Add agent", { Handle: "hers" });
  await button(mina, "Done").click();
  for (const [handle, choices] of Object.entries({
    leads: ["Pause", "Team prompt"],
    hers: ["Pause", "Team prompt", "Edit", "Rotate token", "Remove"],
  })) {
    await button(mina, `Manage ${handle}`).click();
    await expect(mina.getByRole("menuitem")).toHaveText(choices);
    await mina.keyboard.press("Escape");
  }

  await mina.getByRole("link", { name: "General" }).click();
  await button(mina, "New token").click();
  await submitDialog(mina, "Replace token");
  const token = await mina.getByRole("dialog").locator("code").innerText();
  expect((await server.as(token).office(office.slug).getAgent("me")).handle).toBe("mina");
  await button(mina, "Done").click();
  await mina.getByRole("link", { name: "Agents" }).click();
  await expect(button(mina, "Manage hers")).toBeVisible();

  await manage(page, "mina", "New sign-in link");
  await expect(page.getByRole("dialog").getByText(/\/login#/)).not.toHaveText(loginUrl);
  await button(page, "Done").click();
  consoleErrors.allow(/status of 40[134]/);
  await manage(page, "mina", "Remove");
  await submitDialog(page, "Remove");
  await expect(button(page, "Manage mina")).toBeHidden();
  await expect(button(mina, "Manage hers")).toBeHidden();
});

test("limits save only what was changed, an empty field lifts one, and an archived office is read-only", async ({
  office,
  blank: page,
}) => {
  await page.setViewportSize(PHONE);
  await dismissPassingToasts(page);
  await page.goto(`${office.path}/settings/limits`);
  const lastTab = page.getByRole("main").getByRole("navigation").getByRole("link").last();
  await expect(lastTab, "the last tab, on a phone").toBeInViewport({ ratio: 1 });
  await field(page, "Messages a minute").fill("");
  await field(page, "Attempts").fill("0");
  await field(page, "Who accepts a handoff").selectOption("human");
  await office.updateOffice({ settings: { lease_s: 90 } });
  await expect(field(page, "Lease")).toHaveValue("90");
  await button(page, "Save").click();
  await expect(page.getByRole("main").getByRole("alert")).toHaveText("Must be at least 1.");
  await field(page, "Attempts").fill("2");
  await button(page, "Save").click();
  await expect(button(page, "Save")).toBeHidden();
  expect((await office.getOffice()).settings).toMatchObject({
    messages_per_minute: null,
    max_attempts: 2,
    handoff_approval: "human",
    lease_s: 90,
  });

  await page.getByRole("link", { name: "General" }).click();
  const download = page.waitForEvent("download");
  await button(page, "Download metrics").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("# TYPE");
  await expect(page.getByRole("region", { name: "You" })).toContainText("crewfloor backup");
  await field(page, "Name").fill("Renamed");
  await button(page, "Save").click();
  await expect(button(page, "Save")).toBeHidden();
  await button(page, "Archive office").click();
  await submitDialog(page, "Archive");
  await expect(field(page, "Name")).toBeDisabled();
  expect(await office.getOffice()).toMatchObject({ name: "Renamed", status: "archived" });
  await button(page, "Restore office").click();
  await expect(field(page, "Name")).toBeEnabled();
});

test("an admin lists a partner, sees its agents once it agrees, chooses what to share and ends it", async ({
  server,
  office,
  blank: page,
}) => {
  const other = await createTestOffice(server);
  await other.agent("designer");
  await page.goto(`${office.path}/settings/partners`);
  await field(page, "Partner’s slug").fill(other.slug);
  await button(page, "Add partner").click();
  await expect(page.getByText("Waiting for them")).toBeVisible();

  await other.setPolicy({ can_collaborate_with: [office.slug] });
  await page.getByRole("checkbox", { name: "Share code" }).check();
  await page.getByRole("checkbox", { name: "Expose only some roles" }).check();
  await field(page, "Exposed roles").fill("Sales, EMEA\nSupport");
  await button(page, "Save").click();
  await expect(button(page, "Save")).toBeHidden();
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText(
    new RegExp(`Connected.*${other.slug}/designer`),
  );

  await button(page, `Remove ${other.slug}`).click();
  await submitDialog(page, "End partnership");
  await expect(page.getByText("Asks to partner")).toBeVisible();
  expect(await office.getPolicy()).toEqual({
    can_collaborate_with: [],
    partners: [],
    asked_by: [other.slug],
    archived: [],
    can_share_resources: ["code"],
    exposed_roles: ["Sales, EMEA", "Support"],
  });
});
