import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, composer, desk, holdScripts, logLine, SCRIPTS, watching } from "./fixtures/dashboard";

test("what is typed while the palette loads reaches it, and the focus comes back", async ({ floor }) => {
  await watching(floor);
  const letLoad = await holdScripts(floor);
  await composer(floor).focus();
  await floor.keyboard.press("Control+k");
  await floor.keyboard.type("never mind");
  await floor.keyboard.press("Escape");
  await expect(composer(floor)).toBeFocused();

  await floor.keyboard.press("Control+k");
  await floor.keyboard.type("dark tx");
  await floor.keyboard.press("Backspace");
  await floor.keyboard.insertText("heme");
  await floor.keyboard.press("Enter");
  letLoad();
  await expect(floor.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(composer(floor)).toBeFocused();
  await expect(composer(floor)).toHaveValue("");

  await floor.reload();
  await watching(floor);
  await floor.keyboard.press("Control+k");
  await floor.keyboard.type("settings", { delay: 10 });
  await expect(floor.getByRole("combobox", { name: "Command" })).toHaveValue("settings");
});

test("with no more code to be had, Markdown works, a menu says why it cannot, and a drawer can be tried again", async ({
  office,
  floor,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 404/);
  await watching(floor);
  // As after an upgrade, when the old release's files are gone.
  await floor.route(SCRIPTS, (route) => route.fulfill({ status: 404 }));

  await office.sendMessage({ content: "**Plain** &copy; &notit; &amp;lt;\n```ts\nconst a = 1;\n```" });
  await expect(logLine(floor, "Plain").locator("strong")).toHaveText("Plain");
  await expect(logLine(floor, "Plain")).toContainText("© &notit; &lt;");
  await expect(logLine(floor, "Plain").locator("pre")).toHaveText("const a = 1;");

  const failure = floor.getByRole("dialog", { name: "This could not be loaded" });
  await button(floor, "Account").click();
  await expect(failure).toBeVisible();
  await floor.keyboard.press("Escape");
  await expect(button(floor, "Account")).toBeFocused();

  await desk(floor, "lead").click();
  await expect(button(failure, "Reload the page")).toBeVisible();
  await floor.unroute(SCRIPTS);
  await button(failure, "Try again").click();
  await expect(floor.getByRole("dialog")).toContainText("@lead");
  await floor.keyboard.press("Escape");
  await expect(desk(floor, "lead")).toBeFocused();
});

test("keys pressed while a menu loads reach it, and it works by keyboard and by pointer", async ({ floor }) => {
  await watching(floor);
  const letLoad = await holdScripts(floor);
  await button(floor, "Account").press("Enter");
  await floor.keyboard.press("d");
  await floor.keyboard.press("Enter");
  letLoad();
  await expect(floor.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(button(floor, "Account")).toBeFocused();

  await floor.reload();
  await watching(floor);
  await button(floor, "Account").press("Enter");
  await expect(floor.getByRole("menuitem", { name: "Change your name" })).toBeFocused();
  await expectAccessible(floor);
  await floor.keyboard.press("End");
  await expect(floor.getByRole("menuitem", { name: "Sign out" })).toBeFocused();
  await floor.keyboard.press("Escape");
  await expect(button(floor, "Account")).toBeFocused();
  await button(floor, "Account").click();
  await expect(floor.getByRole("menu")).toBeInViewport({ ratio: 1 });
  await composer(floor).click();
  await expect(floor.getByRole("menu")).toHaveCount(0);
});
