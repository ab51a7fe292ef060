import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/fixtures/chromium";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  globalSetup: "./e2e/fixtures/data-template.ts",
  // Each worker runs a server and a browser, which together fill two cores. Raise it with --workers.
  workers: 1,
  forbidOnly: true,
  // Guards against hanging, not measures of speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 30_000, screenshot: "only-on-failure" },
});
