import { type Daemon, daemonDirectory, freePort, startDaemon } from "./daemon";

export interface Redis {
  url: string;
  start(): Promise<void>;
  close(): Promise<void>;
}

export async function startRedis(): Promise<Redis> {
  const port = await freePort();
  const directory = daemonDirectory("redis");
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", ""];
  const launch = (): Promise<Daemon> => startDaemon("redis-server", args, directory, /Ready to accept connections/);
  let daemon = await launch();
  return {
    url: `redis://127.0.0.1:${port}`,
    close: () => daemon.stop("SIGKILL"),
    async start() {
      daemon = await launch();
    },
  };
}
