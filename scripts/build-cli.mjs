// Bundles the command line, the sandbox's proxy and the client into dist/. Runtime dependencies stay imports, except in
// the proxy; the rest is bundled.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { buildClientTypes } from "./build-client-types.mjs";
import { root } from "./root.mjs";
import { withoutSchemas } from "./without-schemas.mjs";

const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const shared = {
  absWorkingDir: root,
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "node20.19",
  external: Object.keys(dependencies),
  logLevel: "warning",
};
const client = { ...shared, plugins: [withoutSchemas] };

// Bundled CommonJS packages still require Node's own modules.
const banner = {
  js: 'import { createRequire as __require_from } from "node:module"; const require = __require_from(import.meta.url);',
};

rmSync(join(root, "dist"), { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: { cli: "lib/cli/main.ts", "crewfloor-mcp": "lib/cli/open-cli/programs/mcp.ts" },
    alias: {
      // Its default build requires its parts in a way that no bundler can follow.
      "jsonc-parser": "jsonc-parser/lib/esm/main.js",
      // Its default build is CommonJS, which has no named exports once `await import()` has split it off.
      "@supabase/auth-js": "@supabase/auth-js/dist/module/index.js",
    },
    platform: "node",
    // Each `await import()` becomes a file of its own, loaded only by the command that needs it.
    splitting: true,
    banner,
  }),
  // People wait for a sandbox's proxy to load, and the runtime's many files take far longer than one.
  build({
    ...shared,
    entryPoints: { sandbox: "lib/runner/sandbox/proxy-main.ts" },
    platform: "node",
    external: [],
    banner,
  }),
  // It runs after every tool call of a connected CLI, so it shares no chunk with the rest.
  build({ ...shared, entryPoints: { "crewfloor-hook": "lib/cli/open-cli/programs/hook.ts" }, platform: "node" }),
  build({ ...client, entryPoints: { client: "lib/client/index.ts" }, platform: "node" }),
  build({ ...client, entryPoints: { "client.browser": "lib/client/index.ts" }, platform: "neutral" }),
]).catch(() => process.exit(1));
buildClientTypes();
