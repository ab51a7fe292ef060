import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** Tests in these places run on both databases, unless named `*.pglite.test.ts` or `*.postgres.test.ts`. */
const ON_BOTH = ["{db,test/api}/**/*.test.ts", "lib/{a2a,auth,http,mcp,office,runtime}/**/*.test.ts"];

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)).replace(/\/$/, "") } },
  test: {
    // Guards against hanging, not measures of speed.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 20 } },
    maxWorkers: 2,
    // Files share a worker's modules and databases, which saves some seconds each.
    isolate: false,
    // Fewer collections save about a twentieth of the CPU.
    execArgv: ["--min-semi-space-size=64", "--max-semi-space-size=64"],
    unstubEnvs: true,
    unstubGlobals: true,
    projects: [
      {
        extends: true,
        test: {
          name: "pglite",
          include: ["{app,bench,components,db,examples,lib,scripts,test}/**/*.test.{ts,tsx}"],
          exclude: ["**/node_modules/**", "**/*.postgres.test.ts", "test/runner/**"],
        },
      },
      {
        extends: true,
        test: {
          name: "postgres",
          include: [...ON_BOTH, "{db,lib,test}/**/*.postgres.test.ts"],
          exclude: ["**/*.pglite.test.ts", "test/runner/**"],
          globalSetup: "test/harness/postgres-setup.ts",
        },
      },
    ],
  },
});
