import type { HttpServer } from "@/lib/http/listen";
import type { App } from "@/lib/http/serve-request";
import { packageRoot } from "./package-root";

export async function openNextApp({ server, url }: HttpServer, dev: boolean): Promise<App> {
  // Next and React read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const { hostname, port } = new URL(url);
  const app = next({ dev, dir: packageRoot(), hostname, port: Number(port), httpServer: server, webpack: true });
  await app.prepare();
  const handle = app.getRequestHandler();
  return { dev, handle: (request, response) => handle(request, response) };
}
