import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@/lib/client";
import { root } from "../../scripts/root.mjs";
import { type BuiltServer, expect, launchCli, startServer, tempDir } from "../fixtures";
import { startedDataDir } from "../fixtures/data-template";
import { test } from "./rig/cluster";

const send = (server: Pick<BuiltServer, "client">, content: string) =>
  server.client.office("main").sendMessage({ content });
const stored = async (server: Pick<BuiltServer, "client">) =>
  (await server.client.office("main").listMessages({ order: "asc" })).data.map(({ content }) => content);

test("the embedded database syncs its log to the disk before each message is acknowledged", async ({
  server,
  office,
}) => {
  const trace = join(tempDir(), "trace");
  const args = ["-y", "-e", "trace=fsync,write,writev", "-o", trace, "-p", String(server.process().child.pid)];
  const strace = spawn("strace", args);
  await once(strace.stderr, "data");
  for (let n = 0; n < 5; n++) await server.client.office(office.slug).sendMessage({ content: "kept" });
  await server.client.getLiveness();
  strace.kill();
  await once(strace, "close");

  const beforeEachAnswer = readFileSync(trace, "utf8").split("HTTP/1.1 201").slice(0, -1);
  expect(beforeEachAnswer.map((calls) => /fsync\(\d+<.*\/pg_wal\/\w+>\) += 0/.test(calls))).toEqual(
    Array(5).fill(true),
  );
});

test("a full disk refuses writes clearly, still serves reads, and recovers when there is room", async ({
  afterwards,
}) => {
  const disk = tempDir();
  // The small disk exists only in the server's own mount namespace, and goes with it.
  const script = 'mount -t tmpfs -o size=128m tmpfs "$1" && cp -r "$2/." "$1" && shift 2 && exec "$@"';
  const source = startedDataDir();
  const crewfloor = [process.execPath, join(root, "bin/crewfloor.mjs")];
  const command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", disk, source, ...crewfloor];
  const launched = launchCli(["start", "--port", "0", "--data-dir", disk], { command });
  afterwards(launched.stop);
  const [, url] = await launched.waitFor(/running at (\S+)/);
  const client = createClient({ url, token: readFileSync(join(source, "admin.token"), "utf8"), retry: false });
  await send({ client }, "before");

  const inside = `/proc/${launched.child.pid}/root${disk}`;
  const { bavail, bsize } = statfsSync(inside);
  writeFileSync(join(inside, "ballast"), Buffer.alloc(bavail * bsize));
  const { last_seq } = await client.office("main").getOffice();
  await expect(send({ client }, "refused")).rejects.toMatchObject({
    status: 503,
    message: expect.stringContaining("disk is full"),
    details: { reason: "disk_full", retry_after_s: 30 },
  });
  expect([await stored({ client }), (await client.office("main").getOffice()).last_seq]).toEqual([
    ["before"],
    last_seq,
  ]);

  rmSync(join(inside, "ballast"));
  await send({ client }, "after");
  expect(await stored({ client })).toEqual(["before", "after"]);
});

test("a log that cannot be written stops the server with the reason, and acknowledges nothing", async ({
  afterwards,
}) => {
  const server = await startServer();
  afterwards(server.stop);
  await send(server, "before");
  execFileSync("prlimit", ["--fsize=1", "--pid", String(server.process().child.pid)]);
  await expect(send(server, "never acknowledged")).rejects.toMatchObject({ status: 503 });
  const { code, stderr } = await server.process().finished;
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/crewfloor: The database has stopped \(.*File too large\)/),
  ]);

  await server.start();
  expect(await stored(server)).toEqual(["before"]);
});
