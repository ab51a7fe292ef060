import type { BrowserContext, BrowserContextOptions, Page } from "@playwright/test";
import { test as base } from "./fixtures";

interface Fixtures {
  /** Spends a sign-in link, by default a new one of `lead`'s, and gives a blank page in a browser that has its session. */
  signIn(options?: BrowserContextOptions & { loginUrl?: string }): Promise<Page>;
  /** `lead`, on a blank page. It spares a test that starts elsewhere the loading of the floor. */
  blank: Page;
}

export const test = base.extend<Fixtures>({
  async signIn({ browser, playwright, server, office, consoleErrors }, use) {
    const contexts: BrowserContext[] = [];
    await use(async ({ loginUrl, ...options } = {}) => {
      const link = new URL(loginUrl ?? (await server.client.createLoginLink({ office: office.slug })).url);
      const caller = await playwright.request.newContext({ failOnStatusCode: true });
      const answer = await caller.post(`${server.url}/api/session`, { data: { code: link.hash.slice(1) } });
      const localStorage = [{ name: "crewfloor-browser-key", value: (await answer.json()).browser_key }];
      const storageState = { ...(await caller.storageState()), origins: [{ origin: server.url, localStorage }] };
      await caller.dispose();

      const context = await browser.newContext({ baseURL: server.url, storageState, ...options });
      contexts.push(context);
      consoleErrors.watch(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },

  blank: async ({ signIn }, use) => use(await signIn()),
});
