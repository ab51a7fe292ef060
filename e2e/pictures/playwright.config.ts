import { defineConfig } from "@playwright/test";
import browserTests from "../../playwright.config";

/** `npm run docs:images`: photographs the production build for the README and the docs. */
export default defineConfig({
  ...browserTests,
  testDir: ".",
  testMatch: "*.picture.ts",
  globalSetup: "../fixtures/data-template.ts",
  outputDir: "../../test-results",
});
