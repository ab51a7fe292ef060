import { once } from "node:events";
import { createServer } from "node:http";
import { type BrowserContext, chromium, type Page } from "@playwright/test";
import { type BuiltServer, expect, startServer, type TestOffice, tempDir, test } from "./fixtures";
import { launchOptions } from "./fixtures/chromium";
import { button, connection, logLine } from "./fixtures/dashboard";
import { type SupabaseLite, startSupabaseLite } from "./fixtures/supabase-lite";
import { createTestOffice } from "./fixtures/test-office";

const PRIVATE = "The launch is on Thursday";
const PASSWORD = "correct horse";

/** A development server on the same host. It keeps what browsers send it, and sets the cookie that it is asked to. */
async function startNeighbour() {
  const received: Record<string, string>[] = [];
  const server = createServer(({ url, headers }, response) => {
    const { host, connection, ...rest } = headers;
    received.push(rest);
    const cookie = new URL(url, "http://server").searchParams.get("cookie");
    response.writeHead(200, { "content-type": "text/html", ...(cookie && { "set-cookie": cookie }) }).end("<p>Hello");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    received,
    plant: (page: Page, cookie: string) => page.goto(`${url}/?${new URLSearchParams({ cookie })}`),
    close: () => server.close().closeAllConnections(),
  };
}

let supabase: SupabaseLite;
let server: BuiltServer;
let neighbour: Awaited<ReturnType<typeof startNeighbour>>;

test.beforeAll(async () => {
  supabase = await startSupabaseLite();
  server = await startServer({ env: supabase.env });
  neighbour = await startNeighbour();
});
test.afterAll(() => Promise.all([neighbour.close(), server.stop(), supabase.stop()]));

const SIGN_INS = {
  async "a link"(page: Page, office: TestOffice) {
    await page.goto((await server.client.createLoginLink({ office: office.slug })).url);
  },
  async Supabase(page: Page, office: TestOffice) {
    const email = `${office.slug}@example.com`;
    await office.createMember({ handle: "ada", access: "admin", email });
    await (await supabase.signUp(email, PASSWORD))();
    await page.goto(`${server.url}/login`);
    await page.getByLabel("Email").fill(email);
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Sign in").click();
  },
};

async function expectSignedIn(page: Page, office: TestOffice) {
  await page.goto(server.url + office.path);
  await expect(logLine(page, PRIVATE)).toBeVisible();
  await expect(connection(page)).toHaveText("Live");
}

type SignIn = (page: Page, office: TestOffice) => Promise<void>;

async function enter(page: Page, signIn: SignIn) {
  const office = await createTestOffice(server);
  await office.sendMessage({ content: PRIVATE });
  await signIn(page, office);
  await expect(logLine(page, PRIVATE)).toBeVisible();
  return office;
}

for (const [way, signIn] of Object.entries(SIGN_INS)) {
  test(`after sign-in by ${way}, a server on another port can neither read nor write`, async ({ context }) => {
    const page = await context.newPage();
    const office = await enter(page, signIn);
    const approval = await (await office.agent("coder")).requestApproval({ title: "Push to main" });
    const api = `${server.url}/api/offices/${office.slug}`;

    neighbour.received.length = 0;
    await page.evaluate((url) => location.assign(url), neighbour.url);
    await page.waitForURL(`${neighbour.url}/`);
    const [sent] = neighbour.received;
    expect(sent.cookie).toContain("crewfloor_");

    await test.step("by replaying what it was sent", async () => {
      const replay = (method: string, url: string, headers = {}, body?: string) =>
        fetch(url, { method, body, headers: { ...sent, origin: server.url, ...headers } });
      const calls = [
        replay("POST", `${api}/approvals/${approval.id}/allow`, {}, "{}"),
        replay("POST", `${api}/messages`, {}, '{"content": "Forged"}'),
        replay("POST", `${server.url}/api/login-links`, {}, "{}"),
        replay("GET", `${api}/messages`),
        replay("GET", `${api}/events`, { accept: "text/event-stream" }),
        replay("GET", `${api}/audit?format=csv`),
        replay("GET", `${server.url}/api/metrics`),
      ];
      expect((await Promise.all(calls)).map(({ status }) => status)).toEqual(calls.map(() => 401));

      const session = await (await replay("GET", `${server.url}/api/session`)).json();
      expect(session).toEqual({ signed_in: false, owner: false, office: null, supabase: true });
      expect((await replay("POST", `${server.url}/api/session`, {}, "{}")).status).toBe(400);
      await replay("DELETE", `${server.url}/api/session`);

      for (const path of ["", "/jobs", "/history", "/settings/members"]) {
        for (const headers of [{}, { rsc: "1" }]) {
          const answer = await replay("GET", server.url + office.path + path, headers);
          expect(answer.status).toBe(200);
          expect(await answer.text()).not.toMatch(new RegExp(`${PRIVATE}|Test office|Push to main|${office.id}`));
        }
      }
    });

    await test.step("by taking it to Supabase", async () => {
      expect(sent.cookie).toMatch(/^crewfloor_session=[\w-]{43}$/);
      const [, value] = sent.cookie.split("=");
      const auth = `${supabase.env.SUPABASE_URL}/auth/v1`;
      const headers = { apikey: supabase.env.SUPABASE_PUBLISHABLE_KEY, "content-type": "application/json" };
      const body = JSON.stringify({ refresh_token: value });
      const user = await fetch(`${auth}/user`, { headers: { ...headers, authorization: `Bearer ${value}` } });
      const token = await fetch(`${auth}/token?grant_type=refresh_token`, { method: "POST", headers, body });
      expect([user.ok, token.ok]).toEqual([false, false]);
    });

    await test.step("by a script in its page", async () => {
      const found = await page.evaluate(async (url) => {
        const read = await fetch(url, { credentials: "include" }).then(
          (answer) => answer.text(),
          () => "blocked",
        );
        await fetch(url, {
          method: "POST",
          mode: "no-cors",
          credentials: "include",
          body: '{"content": "Forged"}',
        }).catch(() => {});
        return [read, document.cookie, localStorage.length];
      }, `${api}/messages`);
      expect(found).toEqual(["blocked", "", 0]);
    });
    expect((await office.getApproval(approval.id)).status).toBe("pending");
    expect(JSON.stringify((await office.listMessages()).data)).not.toContain("Forged");

    const invitation = (await office.person("trudy", "reviewer")).loginUrl;
    async function sendToInvitation() {
      await page.evaluate((url) => location.assign(url), invitation);
      await expect(button(page, "Continue as trudy")).toBeVisible();
    }
    await test.step("by sending the browser to a sign-in link of its own", sendToInvitation);

    await test.step("by planting the cookie of a session of its own", async () => {
      const code = new URL((await office.person("mallory", "reviewer")).loginUrl).hash.slice(1);
      const own = await fetch(`${server.url}/api/session`, { method: "POST", body: JSON.stringify({ code }) });
      const [cookie] = own.headers.getSetCookie()[0].split(";");

      await neighbour.plant(page, `${cookie}; Path=/api`);
      await expectSignedIn(page, office);
      await button(page, "Account").click();
      await expect(page.getByRole("menu")).toContainText("admin");

      await neighbour.plant(page, `${cookie}; Path=/`);
      await page.goto(server.url + office.path);
      await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    });

    await test.step("by sending it there once that has signed it out", async () => {
      await page.goto(neighbour.url);
      await sendToInvitation();
    });
  });
}

test("each way of signing in outlasts a reload, a new tab and a restart, and ends in every tab", async () => {
  async function withBrowser(profile: string, use: (browser: BrowserContext) => Promise<void>) {
    const viewport = { width: 1440, height: 900 };
    const browser = await chromium.launchPersistentContext(profile, { ...launchOptions, viewport });
    await use(browser).finally(() => browser.close());
  }
  const signedIn: { way: string; profile: string; office: TestOffice }[] = [];

  for (const [way, signIn] of Object.entries(SIGN_INS)) {
    const profile = tempDir();
    await test.step(`${way}, before the restart`, () =>
      withBrowser(profile, async (browser) => {
        const page = await browser.newPage();
        signedIn.push({ way, profile, office: await enter(page, signIn) });
        await page.reload();
        await expect(logLine(page, PRIVATE)).toBeVisible();
      }));
  }
  await server.restart();

  for (const { way, profile, office } of signedIn) {
    await test.step(`${way}, after it`, () =>
      withBrowser(profile, async (browser) => {
        const [one, other] = [await browser.newPage(), await browser.newPage()];
        for (const tab of [one, other]) await expectSignedIn(tab, office);

        await button(other, "Account").click();
        await other.getByRole("menuitem", { name: "Sign out" }).click();
        for (const tab of [one, other]) await expect(tab.getByRole("heading", { name: "Sign in" })).toBeVisible();

        await SIGN_INS["a link"](await browser.newPage(), office);
        await expect(logLine(one, PRIVATE)).toBeVisible();
      }));
  }
});
