import { expect, startServer, test } from "./fixtures";
import { editSession, startSupabaseLite } from "./fixtures/supabase-lite";
import { createTestOffice } from "./fixtures/test-office";

test("an invited person signs in through Supabase, is refreshed, and signs out", async ({
  page,
  context,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 401/);
  const supabase = await startSupabaseLite();
  const server = await startServer({ env: supabase.env });
  const office = await createTestOffice(server);
  await office.createMember({ handle: "ada", access: "reviewer", email: "ada@example.com" });
  await (await supabase.signUp("ada@example.com", "correct horse"))();
  const signIn = async (password: string) => {
    await page.getByLabel("Email").fill("ada@example.com");
    await page.getByLabel("Password").fill(password);
    await page.getByRole("button", { name: "Sign in" }).click();
  };

  await page.goto(`${server.url}/login`);
  await signIn("wrong horse");
  await expect(page.getByText("The email address or the password is wrong.")).toBeVisible();
  await signIn("correct horse");
  await page.waitForURL(server.url + office.path);
  expect(await page.evaluate(() => document.cookie)).toBe("");

  // With no page open, nothing else can be the one that refreshes it.
  await page.goto("about:blank");
  const [cookie] = await context.cookies();
  const expired = editSession(cookie.value, (session) => Object.assign(session, { expires_at: 1 }));
  await context.addCookies([{ ...cookie, value: expired }]);
  await page.goto(server.url + office.path);
  const account = page.getByRole("button", { name: /account/i });
  await expect(account).toBeVisible();
  expect([cookie.value, expired]).not.toContain((await context.cookies())[0].value);
  await office.sendMessage({ to: "ada", content: "Welcome aboard" });
  await expect(page.getByText("Welcome aboard").first()).toBeVisible();

  await account.click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByLabel("Password")).toBeVisible();
  expect(await context.cookies()).toEqual([]);

  await page.close();
  await Promise.all([server.stop(), supabase.stop()]);
});

test("without Supabase, the sign-in page has no form", async ({ page, server }) => {
  await page.goto(`${server.url}/login`);
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await expect(page.getByLabel("Password")).toHaveCount(0);
});
