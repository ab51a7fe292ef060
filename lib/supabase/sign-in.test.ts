import { decodeJwt } from "jose";
import { afterAll, beforeAll, expect, test } from "vitest";
import { editSession, type SupabaseLite, startSupabaseLite } from "@/e2e/fixtures/supabase-lite";
import { readConfig } from "@/lib/runtime/config";
import { type RawAnswer, readStream, startTestServer, type TestOffice, type TestServer } from "@/test/harness";

const password = "correct horse battery";
let supabase: SupabaseLite;
let server: TestServer;
let office: TestOffice;

beforeAll(async () => {
  supabase = await startSupabaseLite();
  server = await startTestServer({ env: supabase.env });
  office = await server.office();
});
afterAll(() => supabase.stop().then(() => server.close()));

const call = (method: string, path: string, cookie = "", body?: object) =>
  server.raw(method, path, { body, headers: { cookie, origin: server.url } });
const signIn = (email: string, given = password, cookie = "") =>
  call("POST", "/api/session", cookie, { email, password: given });
const cookieOf = ({ headers }: RawAnswer) =>
  headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
const edited = (cookie: string, edit: Parameters<typeof editSession>[1]) =>
  cookie.replace(/base64-[\w-]+/, (value) => editSession(value, edit));
const me = (cookie: string) => call("GET", `${office.path}/agents/me`, cookie);

async function signedIn(handle: string) {
  const email = `${handle}@example.com`;
  const member = await office.member(handle, "reviewer", { email: email.toUpperCase() });
  await (await supabase.signUp(email, password))();
  const answer = await signIn(email);
  return { member, email, answer, cookie: cookieOf(answer) };
}

test("an invited, confirmed address acts as its member, in the offices that invited it", async () => {
  const { answer, cookie } = await signedIn("ada");
  expect(answer.body).toEqual({ signed_in: true, owner: false, office: office.slug, supabase: true });
  expect(answer.headers.getSetCookie()).toEqual([expect.stringMatching(/HttpOnly/)]);
  expect((await call("POST", `${office.path}/messages`, cookie, { content: "Hello" })).body.from_handle).toBe("ada");
  expect((await call("GET", (await server.office()).path, cookie)).status).toBe(404);
  const withoutOrigin = await server.raw("POST", `${office.path}/messages`, {
    body: { content: "Hi" },
    headers: { cookie },
  });
  expect(withoutOrigin.status).toBe(403);
});

test("a wrong password, an unconfirmed address and an uninvited one get no cookie", async () => {
  await office.member("unconfirmed", "admin", { email: "unconfirmed@example.com" });
  await supabase.signUp("unconfirmed@example.com", password);
  await (await supabase.signUp("stranger@example.com", password))();
  const answers = [
    await signIn("stranger@example.com", "wrong"),
    await signIn("unconfirmed@example.com"),
    await signIn("stranger@example.com"),
  ];
  expect(answers.map((answer) => [answer.status, answer.body.error.message, cookieOf(answer)])).toEqual([
    [401, expect.stringContaining("is wrong"), ""],
    [403, expect.stringContaining("not confirmed"), ""],
    [403, expect.stringContaining("No office has invited"), ""],
  ]);
});

test("a cookie that has been edited names nobody else", async () => {
  const { cookie } = await signedIn("bo");
  await office.member("chief", "admin", { email: "chief@example.com" });
  const otherUser = edited(cookie, (session) => Object.assign(session.user, { email: "chief@example.com" }));
  expect((await me(otherUser)).body.handle).toBe("bo");

  const otherClaims = edited(cookie, (session) => {
    const [head, , signature] = session.access_token.split(".");
    const claims = JSON.stringify({ ...decodeJwt(session.access_token), email: "chief@example.com" });
    session.access_token = [head, Buffer.from(claims).toString("base64url"), signature].join(".");
  });
  const noToken = edited(cookie, (session) => Object.assign(session, { access_token: "한\n" }));
  for (const bad of [
    otherClaims,
    noToken,
    "crewfloor_supabase=base64-!",
    "crewfloor_supabase=null",
    "crewfloor_supabase.0={",
  ]) {
    expect((await me(bad)).status, bad).toBe(401);
  }
});

test("an expired session is refreshed, also by calls that arrive together", async () => {
  const { cookie } = await signedIn("cy");
  const expired = edited(cookie, (session) => Object.assign(session, { expires_at: 1 }));
  const answers = await Promise.all([me(expired), me(expired), me(expired)]);
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect(cookieOf(answers[0])).not.toBe(cookie);
  expect((await me(cookieOf(answers[0]))).body.handle).toBe("cy");
});

test("signing out ends the session's stream, and a copy of its cookie stops working", async () => {
  const { cookie } = await signedIn("dee");
  const headers = { cookie, accept: "text/event-stream" };
  const stream = await readStream(await server.fetch(`${server.url}${office.path}/events`, { headers }));
  expect(cookieOf(await call("DELETE", "/api/session", cookie))).toBe("crewfloor_supabase=");
  await stream.ended;
  expect((await me(cookie)).status).toBe(401);
});

test("removing the member ends its access", async () => {
  const { member, cookie } = await signedIn("eve");
  await office.lead.removeMember(member.id);
  expect((await me(cookie)).status).toBe(401);
});

test("signing in replaces the browser's earlier session", async () => {
  const { email } = await signedIn("fay");
  const code = new URL((await server.owner.createLoginLink()).url).hash.slice(1);
  const owner = cookieOf(await call("POST", "/api/session", "", { code }));
  const fay = cookieOf(await signIn(email, password, owner));
  expect((await me(`${owner}; ${fay}`)).body.handle).toBe("fay");
});

test("half a configuration is refused at the start", () => {
  for (const env of [{ SUPABASE_URL: "https://abc.example.com" }, { SUPABASE_SECRET_KEY: "key" }]) {
    expect(() => readConfig({}, env)).toThrow("Supabase needs SUPABASE_URL");
  }
});

test("while Supabase is away its sessions get 503, tokens work, and signing out clears the cookie", async () => {
  const { member, email, cookie } = await signedIn("gil");
  await supabase.stop();
  expect([(await me(cookie)).status, (await signIn(email)).status]).toEqual([503, 503]);
  expect((await member.getAgent("me")).handle).toBe("gil");
  expect(cookieOf(await call("DELETE", "/api/session", cookie))).toBe("crewfloor_supabase=");
});
