import type { Page } from "@playwright/test";

/**
 * From now on, dismisses any passing toast before each step. At a phone's width one covers the top of the page, and it
 * does not pass while the pointer rests on it.
 */
export async function dismissPassingToasts(page: Page): Promise<void> {
  const buttons = page.getByLabel("Dismiss the notice");
  // A real click would wait in vain for a toast that has just passed by itself.
  const dismiss = (): Promise<void> =>
    buttons.evaluateAll((all: HTMLElement[]) => {
      for (const button of all) button.click();
    });
  await page.addLocatorHandler(buttons.first(), dismiss, { noWaitAfter: true });
}
