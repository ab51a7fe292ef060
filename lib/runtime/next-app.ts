import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { HttpServer } from "@/lib/http/listen";
import type { App } from "@/lib/http/serve-request";
import { packageRoot } from "./package-root";

type ConfigLoader = typeof import("next/dist/server/config");

/**
 * Hands Next the configuration that it was built with, as its own standalone server does. An installed package has no
 * next.config.ts, and compiling one at each start would need Next's native compiler.
 */
async function adoptBuiltConfig(): Promise<void> {
  const { config } = JSON.parse(readFileSync(join(packageRoot(), ".next/required-server-files.json"), "utf8"));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  // Next prints how long its configuration took to load unless it has it already, and has no option for that.
  const { default: loadConfig } = createRequire(import.meta.url)("next/dist/server/config") as ConfigLoader;
  await loadConfig("phase-production-server", packageRoot(), { silent: true });
}

export async function openNextApp({ server, url }: HttpServer, dev: boolean): Promise<App> {
  // Next and React read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  if (!dev) await adoptBuiltConfig();
  const { default: next } = await import("next");
  const { hostname, port } = new URL(url);
  const app = next({ dev, dir: packageRoot(), hostname, port: Number(port), httpServer: server, webpack: true });
  await app.prepare();
  const handle = app.getRequestHandler();
  return { dev, handle: (request, response) => handle(request, response) };
}
