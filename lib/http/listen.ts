import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { reasonOf } from "@/db/failures";
import { CrewfloorError } from "@/lib/contract";

/** Longer than a proxy's usual 60 s, so that the proxy is the one to close an idle connection. */
const KEEP_ALIVE_MS = 75_000;
const WILDCARDS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

type Handler = (request: IncomingMessage, response: ServerResponse) => void;

export interface HttpServer {
  server: Server;
  url: string;
  /** Requests that came earlier are held until this is called. */
  serve(handler: Handler): void;
  openRequests(): number;
  /** Takes no new connection, lets open requests finish for up to `drainMs`, then cuts the rest. */
  close(drainMs: number): Promise<void>;
}

function cannotListen(error: unknown, host: string, port: number): CrewfloorError {
  const reason = reasonOf(error);
  return new CrewfloorError(
    "conflict",
    reason === "EADDRINUSE"
      ? `Port ${port} on ${host} is already in use; stop what is using it, or choose another with --port or PORT.`
      : `Cannot listen on ${host}, port ${port} (${reason}); choose another address with --host and --port.`,
  );
}

export async function listen({ host, port }: { host: string; port: number }): Promise<HttpServer> {
  const open = new Set<ServerResponse>();
  const held: Parameters<Handler>[] = [];
  let handler: Handler | undefined;

  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, keepAlive: true, keepAliveInitialDelay: 30_000 },
    (request, response) => {
      open.add(response);
      response.once("close", () => {
        open.delete(response);
        if (!server.listening) server.closeIdleConnections();
      });
      if (!server.listening) response.shouldKeepAlive = false;
      if (handler) handler(request, response);
      else held.push([request, response]);
    },
  );
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw cannotListen(error, host, port);
  });

  const bound = server.address() as AddressInfo;
  const address = WILDCARDS[bound.address] ?? bound.address;
  return {
    server,
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`,
    openRequests: () => open.size,
    serve(given) {
      handler = given;
      for (const [request, response] of held.splice(0)) if (open.has(response)) given(request, response);
    },
    async close(drainMs) {
      server.close();
      for (const response of open) response.shouldKeepAlive = false;
      const drained = Promise.all([...open].map((response) => new Promise((done) => response.once("close", done))));
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, handler ? drainMs : 0);
        void drained.then(() => resolve(clearTimeout(timer)));
      });
      server.closeAllConnections();
    },
  };
}
