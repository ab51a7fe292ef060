import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findServer } from "./find-server";

const dataDir = mkdtempSync(join(tmpdir(), "crewfloor-find-"));
const url = "http://127.0.0.1:4555";
writeFileSync(join(dataDir, "server.json"), JSON.stringify({ url }));
writeFileSync(join(dataDir, "admin.token"), "admin\n");
afterAll(() => rmSync(dataDir, { recursive: true }));

test("flags win over the environment, and that over the data directory", () => {
  const env = { CREWFLOOR_DATA_DIR: dataDir, CREWFLOOR_TOKEN: "env", CREWFLOOR_OFFICE: "env" };
  expect(findServer({ dataDir }, {})).toMatchObject({ url, token: "admin", office: undefined });
  expect(findServer({}, env)).toMatchObject({ url, token: "env", office: "env" });
  expect(findServer({ token: "flag", office: "flag" }, env)).toMatchObject({ token: "flag", office: "flag" });
});

test("the admin token is given only for the address that the server recorded", () => {
  expect(findServer({ dataDir, url: "http://localhost:4555/" }, {})).toMatchObject({ url, token: "admin" });
  for (const other of ["http://127.0.0.1:4556", "https://127.0.0.1:4555", "http://127.0.0.1:4555@example.invalid"]) {
    expect(() => findServer({ dataDir, url: other }, { CREWFLOOR_ADMIN_TOKEN: "admin" })).toThrow(/give its token/);
  }
});
