import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import type { Locator } from "@playwright/test";
import { expect } from "./fixtures";
import { button, region } from "./fixtures/controls";
import { test } from "./signed-in";

const HOUR_MS = 3_600_000;

test("the charts put each message on the reader's own side of midnight", async ({ server, office, signIn }) => {
  // The reader lives where it is about noon, so no midnight passes during the test, whenever it runs.
  const now = new Date();
  const ahead = 12 - now.getUTCHours();
  const timezoneId = `Etc/GMT${ahead > 0 ? "-" : "+"}${Math.abs(ahead)}`;
  const midnight = new Date(now).setUTCHours(-ahead, 0, 0, 0);
  const day = (back: number): string =>
    new Date(midnight - back * 24 * HOUR_MS).toLocaleString("en-US", {
      month: "short",
      day: "numeric",
      timeZone: timezoneId,
    });

  const dated: [id: string, at: Date][] = [];
  for (const hours of [0.02, 0.5, -0.02, -60, -60.1, -60.2, -24 * 20 + 9, -24 * 40]) {
    dated.push([(await office.sendMessage({ content: "Dated" })).id, new Date(midnight + hours * HOUR_MS)]);
  }
  await server.stop();
  const database = await PGlite.create(join(server.dataDir, "pglite"));
  for (const row of dated)
    await database.query("update crewfloor.agent_messages set created_at = $2 where id = $1", row);
  await database.close();
  await server.start();

  const page = await signIn({ timezoneId, locale: "en-US" });
  await page.goto(`${office.path}/history/charts`);
  const traffic = region(page, "Traffic");
  const bars: Locator = traffic.locator(".recharts-bar-rectangle path");

  async function expectBars(range: string, per: string, total: number, expected: [string, number][]): Promise<void> {
    await button(page, range).click();
    await expect(traffic).toContainText(`Messages ${per}`);
    await expect(page.getByRole("definition").first()).toHaveText(String(total));
    await expect(bars).toHaveCount(expected.length);
    for (const [index, [start, count]] of expected.entries()) {
      await bars.nth(index).hover();
      await expect(traffic.locator(".recharts-tooltip-wrapper")).toHaveText(`${start}Others: ${count}Requests: 0`);
    }
  }

  await expectBars("24 hours", "an hour", 3, [
    [`${day(1)}, 23:00`, 1],
    [`${day(0)}, 00:00`, 2],
  ]);
  await expect(traffic.locator(".recharts-xAxis-tick-labels"), "midnight is marked with its date").toContainText(
    day(0),
  );
  await expectBars("7 days", "in six hours", 6, [
    [`${day(3)}, 06:00`, 2],
    [`${day(3)}, 12:00`, 1],
    [`${day(1)}, 18:00`, 1],
    [`${day(0)}, 00:00`, 2],
  ]);
  await expectBars("30 days", "a day", 7, [
    [day(20), 1],
    [day(3), 3],
    [day(1), 1],
    [day(0), 2],
  ]);
});
