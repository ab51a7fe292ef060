import { resolve } from "node:path";
import type { NextConfig } from "next";

interface Chunk {
  name?: string;
}

interface WebpackModule {
  type: string;
  nameForCondition(): string | null;
}

interface Webpack {
  plugins: object[];
  module: { rules: object[] };
  optimization: { splitChunks?: false | { cacheGroups: Record<string, object> } };
}

/** The entries that every page of an office loads. */
const SHELL = ["app/layout", "app/error", "app/not-found", "app/office/[slug]/layout"];

function isInShell(
  module: WebpackModule,
  { chunkGraph }: { chunkGraph: { getModuleChunks(of: object): Chunk[] } },
): boolean {
  const isSource = module.type.startsWith("javascript") && Boolean(module.nameForCondition());
  return isSource && chunkGraph.getModuleChunks(module).some(({ name = "" }) => SHELL.includes(name));
}

function trimForBrowsers({ module, optimization }: Webpack): void {
  module.rules.push(
    { include: resolve("lib/contract"), sideEffects: false },
    { include: resolve("lib/contract/outline.ts"), enforce: "pre", loader: resolve("scripts/precompute.mjs") },
    {
      include: /node_modules.markdown-it/,
      resolve: { alias: { entities$: resolve("lib/dashboard/browser-entities.ts") } },
    },
  );
  // Left alone, Next cuts the shell into some twenty files, which compress badly and repeat each other's modules.
  if (optimization.splitChunks) {
    optimization.splitChunks.cacheGroups.shell = {
      name: "shell",
      chunks: ({ name }: Chunk): boolean => !name || name.startsWith("app/"),
      test: isInShell,
      priority: 50,
      enforce: true,
    };
  }
}

const config: NextConfig = {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  // Even switched off, the optimiser would make a cache directory, which an installed package must not.
  images: { unoptimized: true, maximumDiskCacheSize: 0 },
  // PGlite finds its WebAssembly beside its own files, and the others are shared with the server around Next.
  serverExternalPackages: ["@electric-sql/pglite", "pg", "pino", "prom-client", "redis"],
  // `npm test` checks types. Next rewrites the tsconfig that it is given, unless that one extends another.
  typescript: { ignoreBuildErrors: true, tsconfigPath: "tsconfig.next.json" },
  experimental: { agentUpgrade: false, mcpServer: false, serverMinification: false },
  webpack(webpack: Webpack, { isServer }) {
    // File tracing serves standalone and serverless output, which Crewfloor does not use.
    webpack.plugins = webpack.plugins.filter((plugin) => plugin.constructor.name !== "TraceEntryPointsPlugin");
    if (!isServer) trimForBrowsers(webpack);
    return webpack;
  },
};

export default config;
