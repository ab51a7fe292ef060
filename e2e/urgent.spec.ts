import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { alerts, button, logLine, needsYou, PHONE, watching } from "./fixtures/dashboard";

test("urgent mail that came while a person was away stays, on every device, until they have seen it", async ({
  office,
  openBrowser,
}) => {
  const loud = await office.agent("loud");
  const vic = await office.person("vic", "viewer");
  const direct = await loud.sendMessage({ to: "lead", content: "The key has leaked", priority: "urgent" });
  await loud.sendMessage({ content: "Checkout is down", priority: "urgent" });
  await loud.sendMessage({ content: "The disk is full", severity: "critical" });
  await loud.sendBatch({ messages: Array.from({ length: 70 }, (_, index) => ({ content: `Chatter ${index}` })) });
  const [desktop, phone] = [await openBrowser(), await openBrowser({ viewport: PHONE })];
  const cards = needsYou(desktop).locator("[data-kind=urgent]");

  await test.step("each is in front of them", async () => {
    for (const page of [desktop, phone]) await expect(alerts(page)).toContainText(/2 urgent messages.*key has leaked/);
    await expect(cards).toHaveText([/key has leaked/, /Checkout is down/, /disk is full/]);
    await expect(desktop).toHaveTitle(/^\(3\) Urgent/);
    await expectAccessible(desktop);
  });

  await test.step("opening one of two clears only that one, everywhere", async () => {
    await button(alerts(phone), "Open").click();
    await expect(phone.getByRole("dialog")).toContainText("The key has leaked");
    await expect(alerts(desktop).getByRole("article")).toHaveText([/^Urgent: loud → everyone.*Checkout is down/]);
    expect((await office.getMessage(direct.id)).status).toBe("read");
    await button(phone.getByRole("dialog"), "Close").click();
    await button(alerts(desktop), "Dismiss").click();
    await expect(alerts(phone).getByRole("article")).toHaveCount(0);
    await button(phone.getByRole("banner").getByRole("alert"), "Dismiss").click();
    await expect(desktop.getByRole("banner").getByRole("alert")).toHaveCount(0);
    await expect(desktop).toHaveTitle(/^Floor/);
  });

  await test.step("a chat log that is left on the screen does not count as seeing it", async () => {
    await loud.sendMessage({ to: "lead", content: "Look at this", priority: "urgent" });
    await loud.sendMessage({ to: "lead", content: "No hurry" });
    await expect(logLine(desktop, "No hurry").getByText("Read", { exact: true })).toBeVisible();
    await button(cards, "Mark seen").click();
    await expect(cards).toHaveCount(0);
  });

  await test.step("a viewer has their own to see", async () => {
    await phone.close();
    const viewer = await openBrowser({ loginUrl: vic.loginUrl });
    const theirs = needsYou(viewer).locator("[data-kind=urgent]");
    await expect(theirs).toHaveText([/Checkout is down/, /disk is full/]);
    await button(theirs.first(), "Mark seen").click();
    await expect(theirs).toHaveText([/disk is full/]);
  });
});

test("on a phone a passing toast leaves the header clear, can be dismissed, and goes if its message is erased", async ({
  office,
  floor,
}) => {
  const loud = await office.agent("loud");
  await watching(floor);
  await floor.setViewportSize(PHONE);
  await floor.emulateMedia({ reducedMotion: "reduce" });
  await loud.sendMessage({ content: "Mind the gap", priority: "high" });
  const toast = floor.locator("[data-sonner-toast]");
  await expect(toast).toBeInViewport({ ratio: 1 });
  const header = await floor.getByRole("banner").boundingBox();
  await expect.poll(async () => (await toast.boundingBox())?.y).toBeGreaterThanOrEqual(header?.height ?? Infinity);
  await button(toast, "Dismiss the notice").click();
  await expect(toast).toHaveCount(0);

  const { id } = await loud.sendMessage({ content: "The password is hunter2", priority: "high" });
  await expect(toast).toContainText(/^High priority.*hunter2/);
  await office.eraseMessage(id);
  await expect(toast).toHaveCount(0);
});
