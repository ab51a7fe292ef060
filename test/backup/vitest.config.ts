import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.ts";

export default defineConfig({
  resolve: shared.resolve,
  test: { ...shared.test, projects: undefined, include: ["test/backup/write-fixture.ts"] },
});
