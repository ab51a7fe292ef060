import type { NextConfig } from "next";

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
  webpack(webpack: { plugins: object[] }) {
    // File tracing serves standalone and serverless output, which Crewfloor does not use.
    webpack.plugins = webpack.plugins.filter((plugin) => plugin.constructor.name !== "TraceEntryPointsPlugin");
    return webpack;
  },
};

export default config;
