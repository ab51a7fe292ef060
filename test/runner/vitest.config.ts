import { fileURLToPath } from "node:url";
import { defineProject } from "vitest/config";

const root = fileURLToPath(new URL("../..", import.meta.url));

export default defineProject({
  root,
  resolve: { alias: { "@": root } },
  test: {
    name: "runner",
    include: ["test/runner/**/*.test.ts"],
    globalSetup: ["test/runner/pinned-clis.ts"],
    // Guards against hanging: three agent CLIs start slowly on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 180_000,
  },
});
