import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import type { RouteHandler } from "@/lib/http/route";
import type { App } from "@/lib/http/serve-request";

const shapeOf = (path: string): string => path.replace(/\[\w+\]|:\w+/g, "*");

const modules = new Map(
  Object.entries(import.meta.glob<Record<string, RouteHandler>>("../../app/api/**/route.ts", { exhaustive: true })).map(
    ([file, load]) => [shapeOf(file.slice("../../app".length, -"/route.ts".length)), load],
  ),
);

/** Serves the real route handlers without Next, so that tests need no build. */
export const routeApp: App = {
  dev: false,
  async handle(incoming, outgoing, route) {
    if (route === "page") return void outgoing.writeHead(404).end();
    const { method = "GET" } = incoming;
    const handler = (await modules.get(shapeOf(route))?.())?.[method === "HEAD" ? "GET" : method];
    if (!handler) throw new Error(`No file under app/api serves ${method} ${route}.`);

    const gone = new AbortController();
    outgoing.once("close", () => gone.abort());
    const request = new Request(`http://localhost${incoming.url}`, {
      method,
      headers: incoming.headers as Record<string, string>,
      signal: gone.signal,
      ...(method !== "GET" && method !== "HEAD" && { body: Readable.toWeb(incoming) as BodyInit, duplex: "half" }),
    });
    const response = await handler(request);
    for (const [name, value] of response.headers) if (name !== "set-cookie") outgoing.setHeader(name, value);
    outgoing.writeHead(response.status, { "set-cookie": response.headers.getSetCookie() });
    if (!response.body) return void outgoing.end();
    await pipeline(Readable.fromWeb(response.body as ReadableStream), outgoing);
  },
};
