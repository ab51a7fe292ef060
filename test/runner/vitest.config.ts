import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.ts";

export default defineConfig({
  ...shared,
  root: fileURLToPath(new URL("../..", import.meta.url)),
  test: {
    ...shared.test,
    projects: undefined,
    include: ["test/runner/**/*.test.ts"],
    globalSetup: ["test/runner/built-cli.ts", "test/runner/pinned-clis.ts"],
    // A guard against hanging: three agent CLIs start slowly on a busy machine.
    testTimeout: 300_000,
  },
});
