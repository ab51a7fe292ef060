import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface SilentProxy {
  /** The target's URL, with the proxy's port. */
  url: string;
  /** How many connections it has taken. */
  connections(): number;
  /** Stops carrying the connections that are open now, and tells neither end, as a firewall does. New ones work. */
  dropSilently(): void;
  /** What was sent into dropped connections. */
  swallowed(): string;
  close(): void;
}

export async function startSilentProxy(target: string): Promise<SilentProxy> {
  const sockets = new Set<Socket>();
  let connections = 0;
  const swallowed: Buffer[] = [];
  const server = createServer((near) => {
    connections += 1;
    const far = connect(Number(new URL(target).port), "127.0.0.1");
    for (const socket of [near, far]) {
      sockets.add(socket);
      socket.on("error", () => {});
      socket.on("close", () => {
        sockets.delete(socket);
        (socket === near ? far : near).destroy();
      });
    }
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  return {
    url: Object.assign(new URL(target), { port: (server.address() as AddressInfo).port }).href,
    connections: () => connections,
    swallowed: () => Buffer.concat(swallowed).toString(),
    dropSilently() {
      for (const socket of sockets)
        socket
          .unpipe()
          .on("data", (chunk) => swallowed.push(chunk))
          .resume();
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
