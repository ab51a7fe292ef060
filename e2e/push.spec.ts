import { deviceAt, startListener } from "@/test/services/listener";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { wholeBrowser } from "./fixtures/chromium";
import { button, PHONE } from "./fixtures/dashboard";

// The headless shell shows no notifications.
test.use({ launchOptions: wholeBrowser });

test("a push is shown by the service worker, and its link opens the item on a phone", async ({
  office,
  openBrowser,
  server,
}) => {
  const [listener, ann] = [await startListener(), await office.agent("ann")];
  const device = deviceAt(listener);
  const page = await openBrowser({ viewport: PHONE, permissions: ["notifications"] });
  // The browser's push service is hosted, so the test's own endpoint stands in for it.
  await page.addInitScript((json) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => json }) as PushSubscription;
  }, device.subscription);
  const devtools = await page.context().newCDPSession(page);
  const registered = new Promise<string>((resolve) =>
    devtools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [first] }) => first && resolve(first.registrationId),
    ),
  );
  await devtools.send("ServiceWorker.enable");

  await page.goto(`${office.path}/settings/notifications`);
  await expect(page.getByRole("link", { name: "Notifications" })).toBeInViewport({ ratio: 1 });
  await expect(page.getByText(`A phone cannot reach ${server.url}`)).toBeVisible();
  await button(page, "Turn on for this device").click();
  await expect(page.getByRole("list", { name: "Devices" })).toContainText("This device");
  await expectAccessible(page);

  const approval = await ann.requestApproval({ title: "Push to <b>main</b>" });
  await expect.poll(() => device.shown().length).toBe(1);
  const push = { origin: server.url, registrationId: await registered, data: JSON.stringify(device.shown()[0]) };
  const shown = () =>
    page.evaluate(async () =>
      (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body, data }) => ({ body, ...data })),
    );
  const url = `${office.path}/needs/${approval.id}`;
  // Asking for the list while one is on its way to the screen may drop it. A repeat has the same tag, so there is still one.
  await expect(async () => {
    await devtools.send("ServiceWorker.deliverPushMessage", push);
    await expect.poll(shown, { timeout: 3000 }).toEqual([{ body: "@ann asks permission: Push to <b>main</b>", url }]);
  }).toPass({ timeout: 30_000 });

  const response = await page.goto(url);
  await expect(button(page.getByRole("main"), "Allow")).toBeVisible();
  expect([response?.fromServiceWorker(), await page.evaluate(() => caches.keys())]).toEqual([false, []]);
  await expectAccessible(page);
  await button(page.getByRole("main"), "Allow").click();
  await expect(page.getByText("This no longer needs you")).toBeVisible();
  expect(await office.getApproval(approval.id)).toMatchObject({ status: "allowed" });
  await listener.close();
});
