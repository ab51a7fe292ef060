import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { alerts, button, logLine, watching } from "./fixtures/dashboard";

/** Playwright keeps every tab on show, so this does what a browser does to a hidden one, at its worst: timers stand still. */
function hide(page: Page): Promise<void> {
  return page.evaluate(() => {
    Object.assign(window, { setTimeout: () => 0 });
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

async function secondTab(floor: Page): Promise<Page> {
  const tab = await floor.context().newPage();
  await tab.goto(floor.url());
  await watching(tab);
  return tab;
}

test("a hidden tab that holds the stream does not hold up the tab on show", async ({ office, floor }) => {
  await watching(floor);
  const shown = await secondTab(floor);
  await hide(floor);
  await office.sendMessage({ content: "No delay" });
  await expect(logLine(shown, "No delay")).toBeVisible();
});

test("a person's mail is read once it has been in view, and others' mail is left alone", async ({ office, floor }) => {
  const [writer, other] = [await office.agent("writer"), await office.agent("other")];
  await watching(floor);
  const theirs = await writer.sendMessage({ to: other.id, content: "For another" });
  const mine = await writer.sendMessage({ to: "lead", message_type: "question", content: "For you" });
  await expect(logLine(floor, "For you").getByText("Read", { exact: true })).toBeVisible();
  expect(await office.getMessage(mine.id)).toMatchObject({ status: "read", open: true });
  expect((await office.getMessage(theirs.id)).status).toBe("sent");
});

test("a request with a deadline counts down, and says when it has timed out", async ({ office, floor }) => {
  await office.agent("slow");
  const ask = (content: string, timeout_s: number) =>
    office.sendMessage({ to: "slow", message_type: "request", content, timeout_s });
  const deadline = Date.parse((await ask("In an hour", 3600)).deadline_at ?? "");
  await ask("At once", 1);
  await expect(logLine(floor, "At once").first()).toContainText("Timed out");
  for (const [left, text] of [
    [90_000, "Due in 1m 30s"],
    [5000, "Due in 5s"],
  ] as const) {
    await floor.clock.setFixedTime(deadline - left);
    await expect(logLine(floor, "In an hour")).toContainText(text);
  }
});

test("an urgent message chimes in one tab and notifies the desktop, once those are turned on", async ({
  office,
  floor,
}) => {
  const loud = await office.agent("loud");
  const calls: string[] = [];
  await floor.context().exposeFunction("report", (call: string) => calls.push(call));
  // Headless Chromium has no desktop to notify, and the audio is only listened in on.
  await floor.context().addInitScript(() => {
    const { report } = window as unknown as { report(call: string): void };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      report("note");
      start.call(this, when);
    };
    function Notification(title: string, { body }: NotificationOptions): void {
      report(`${title}: ${body}`);
    }
    Object.assign(Notification, { permission: "granted", requestPermission: async () => "granted" });
    Object.assign(window, { Notification });
  });
  await floor.reload();
  await watching(floor);
  for (const name of ["Play a sound", "Notify on the desktop"]) {
    await button(floor, "Account").click();
    await floor.getByRole("menu").getByText(name).click();
    await expect(floor.getByRole("menu")).toHaveCount(0);
  }
  await expect.poll(() => calls).toEqual(["note", "note"]);
  calls.length = 0;
  const second = await secondTab(floor);
  await second.getByRole("heading", { name: "Chat" }).click();

  await loud.sendMessage({ content: "Disk **full**", priority: "urgent" });
  for (const tab of [floor, second]) await expect(alerts(tab)).toContainText("Disk full");
  // Locks are granted in order, so after this each tab has chimed if it ever will.
  for (const tab of [floor, second]) await tab.evaluate(() => navigator.locks.request("later", () => undefined));
  const notice = "Urgent: loud → everyone: Disk full";
  expect(calls.toSorted()).toEqual([notice, notice, "note", "note"]);
});
