import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { recordAddress } from "../runtime/server-address";
import { findServer } from "./find-server";

const url = "http://127.0.0.1:4555";

function directory() {
  const dataDir = mkdtempSync(join(tmpdir(), "crewfloor-find-"));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  writeFileSync(join(dataDir, "admin.token"), "admin\n");
  return dataDir;
}

async function served() {
  const dataDir = directory();
  onTestFinished(await recordAddress(dataDir, url));
  return dataDir;
}

test("flags win over the environment, and that over the data directory", async () => {
  const dataDir = await served();
  const env = { CREWFLOOR_DATA_DIR: dataDir, CREWFLOOR_TOKEN: "env", CREWFLOOR_OFFICE: "env" };
  expect(await findServer({ dataDir }, {})).toMatchObject({ url, token: "admin", office: undefined });
  expect(await findServer({}, env)).toMatchObject({ url, token: "env", office: "env" });
  expect(await findServer({ token: "flag", office: "flag" }, env)).toMatchObject({ token: "flag", office: "flag" });
});

test("the admin token is given only for the address that the server recorded", async () => {
  const dataDir = await served();
  expect(await findServer({ dataDir, url: "http://localhost:4555/" }, {})).toMatchObject({ url, token: "admin" });
  for (const other of ["http://127.0.0.1:4556", "https://127.0.0.1:4555", "http://127.0.0.1:4555@example.invalid"]) {
    await expect(findServer({ dataDir, url: other }, { CREWFLOOR_ADMIN_TOKEN: "admin" })).rejects.toThrow(
      /give its token/,
    );
  }
});

test("an address that no living server holds gets no token", async () => {
  const dataDir = directory();
  writeFileSync(join(dataDir, "server.json"), readFileSync(join(await served(), "server.json")));
  await expect(findServer({ dataDir }, {})).rejects.toThrow(/No server is running/);
  await expect(findServer({ dataDir, token: "agent" }, {})).rejects.toThrow(/No server is running/);
  await expect(findServer({ dataDir, url }, {})).rejects.toThrow(/give its token/);
});
