import type { Page } from "@playwright/test";
import { expect } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, field, submitDialog } from "./fixtures/controls";
import { test } from "./signed-in";

async function manage(page: Page, handle: string, choice: string): Promise<void> {
  await button(page, `Manage ${handle}`).click();
  await page.getByRole("menuitem", { name: choice }).click();
}

test("lowering a person's access names the agents that stop with it, and stops them", async ({
  office,
  blank: page,
}) => {
  const mel = await office.person("mel", "member");
  const bot = office.as(await mel.createAgent({ handle: "mels-bot" }));
  await office.agent("leads-bot");
  await mel.createSchedule({ name: "New Year", cron: "0 0 1 1 *", job: { title: "Tidy up" } });
  await page.goto(`${office.path}/settings/members`);
  await manage(page, "mel", "Edit");
  const dialog = page.getByRole("dialog");
  await field(dialog, "Access").selectOption("viewer");
  await expect(dialog).toContainText("@mels-bot");
  await expect(dialog).toContainText("New Year");
  await expect(dialog).not.toContainText("leads-bot");
  await expectAccessible(page);
  await submitDialog(page, "Lower access");
  await expect(page.getByRole("listitem").filter({ hasText: "@mel" })).toContainText("Viewer");
  await expect(bot.sendMessage({ content: "Still here" })).rejects.toMatchObject({ status: 401 });
});

test("in an archived office, a person's access is lowered and ended, and an agent is removed", async ({
  office,
  blank: page,
}) => {
  const mel = await office.person("mel", "member");
  const bot = office.as(await mel.createAgent({ handle: "mels-bot" }));
  const other = await office.agent("leads-bot");
  await office.person("ada", "admin");
  for (const handle of ["bo", "cy", "di"]) await office.person(handle, "viewer");
  await office.updateOffice({ status: "archived" });
  await page.goto(`${office.path}/settings/members`);

  await manage(page, "ada", "Lower access");
  await expect(field(page.getByRole("dialog"), "Email")).toHaveCount(0);
  await submitDialog(page, "Lower access", { Access: "reviewer" });
  await expect(page.getByRole("listitem").filter({ hasText: "@ada" })).toContainText("Reviewer");

  await page.getByRole("searchbox").fill("mel");
  await expect(button(page, "Manage ada")).toBeHidden();
  await manage(page, "mel", "Remove");
  await expect(page.getByRole("dialog")).toContainText("@mels-bot");
  await submitDialog(page, "Remove");
  // An open dialog hides every button behind it, even before the removal is done.
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(button(page, "Manage mel")).toBeHidden();

  await page.getByRole("link", { name: "Agents" }).click();
  await manage(page, "leads-bot", "Remove");
  await submitDialog(page, "Remove");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(button(page, "Manage leads-bot")).toBeHidden();
  for (const gone of [mel, bot, other]) await expect(gone.listMessages()).rejects.toMatchObject({ status: 401 });
});
