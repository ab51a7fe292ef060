import type { Page } from "@playwright/test";

/** Goes to a path as a link in the dashboard would, which costs far less than loading the dashboard again. */
export async function navigate(page: Page, path: string): Promise<void> {
  if (page.url() === "about:blank") return void (await page.goto(path));
  await page.waitForFunction("window.next?.router");
  await page.evaluate(`next.router.push(${JSON.stringify(path)})`);
  await page.waitForURL(({ pathname, search }) => pathname + search === path);
}
