import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";

const server = useTestServer({
  env: { CREWFLOOR_PUBLIC_URL: "https://crew.example", CREWFLOOR_ALLOWED_HOSTS: "inner, other" },
});

/** `fetch` does not let a caller set `Host`. */
async function statusFor(host: string, path = "/api/offices") {
  const [response] = await once(
    get(server.url + path, { headers: { host, authorization: `Bearer ${server.adminToken}` } }),
    "response",
  );
  return response.resume().statusCode;
}

test.each(["localhost:4100", "127.0.0.1", "[::1]:80", "app.localhost", "CREW.example", "inner:4100"])(
  "answers to the name %s",
  async (host) => {
    expect(await statusFor(host)).toBe(200);
  },
);

test.each(["rebound.example", "localhost.example", "127.0.0.1.example", "localhost@example", "localhost/x"])(
  "refuses the name %s, except for a health probe",
  async (host) => {
    expect([await statusFor(host), await statusFor(host, "/login"), await statusFor(host, "/api/health")]).toEqual([
      403, 403, 200,
    ]);
  },
);

test("refuses a call from another site's page, even one that needs no credential", async () => {
  const { lead } = await server.office();
  const headers = { origin: "https://elsewhere.example" };
  expect((await lead.raw("POST", "/messages", { content: "x" }, { headers })).status).toBe(403);
  expect((await server.raw("DELETE", "/api/session", { headers })).status).toBe(403);
  expect(
    (await lead.raw("GET", "/messages", undefined, { headers: { origin: "https://crew.example" } })).body.data,
  ).toEqual([]);
});

test("a page may run only its own scripts, by a nonce that is new each time", async () => {
  const policy = async () => (await server.raw("GET", "/login")).headers.get("content-security-policy");
  expect(await policy()).toMatch(/^default-src 'self'; script-src 'self' 'nonce-[\w+/=]{24}';.*frame-ancestors 'none'/);
  expect(await policy()).not.toBe(await policy());
});

test("an answer of the API, refusals included, cannot be cached, framed or run", async () => {
  for (const path of ["/api/health", "/api/offices", "/api/nothing"]) {
    expect(Object.fromEntries((await server.raw("GET", path)).headers)).toMatchObject({
      "cache-control": expect.stringContaining("no-store"),
      "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
      "x-content-type-options": "nosniff",
    });
  }
});
