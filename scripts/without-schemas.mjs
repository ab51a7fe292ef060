// Has esbuild treat the contract as `next.config.ts` has webpack treat it for pages.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { precompute } from "./precompute.mjs";
import { root } from "./root.mjs";

const CONTRACT = join(root, "lib/contract");

/**
 * A bundle gets only the contract's files whose names it imports, and the routes' outlines as plain values.
 * @type {import("esbuild").Plugin}
 */
export const withoutSchemas = {
  name: "without schemas",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\// }, ({ path, resolveDir }) => {
      if (!resolveDir.startsWith(CONTRACT)) return null;
      const file = [`${path}.ts`, `${path}/index.ts`].map((name) => join(resolveDir, name)).find(existsSync);
      return { path: file, sideEffects: false };
    });
    bundler.onLoad({ filter: /contract.outline\.ts$/ }, async ({ path }) => ({
      contents: (await precompute(path)).code,
    }));
  },
};
