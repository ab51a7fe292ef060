import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { daemonDirectory, freePort, startDaemon } from "./daemon";

/** A transaction pooler with fewer connections than its clients have, so that they really do share. */
export async function startPgBouncer(target: string): Promise<{ url: string; close(): Promise<void> }> {
  const port = await freePort();
  const directory = daemonDirectory("pgbouncer");
  writeFileSync(
    join(directory, "pgbouncer.ini"),
    `[databases]
* = host=127.0.0.1 port=${new URL(target).port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
`,
  );
  const daemon = await startDaemon("pgbouncer", ["pgbouncer.ini"], directory, /process up/);
  return { url: Object.assign(new URL(target), { port }).href, close: () => daemon.stop("SIGTERM") };
}
