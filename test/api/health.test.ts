import { expect, test } from "vitest";
import { useTestServer } from "@/test/harness";

const server = useTestServer();

test.each(["/api/health", "/api/health/live", "/api/health/?probe=1"])("%s needs no credential", async (path) => {
  expect(await server.raw("GET", path)).toMatchObject({ status: 200, body: { status: "ok" } });
  expect((await server.raw("HEAD", path)).status).toBe(200);
});
