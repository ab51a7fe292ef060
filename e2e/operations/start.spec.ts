import { once } from "node:events";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { freePort, until } from "@/test/services/daemon";
import { query } from "@/test/services/postgres";
import { startSilentProxy } from "@/test/services/silent-proxy";
import { expect, launchCli, runCli, startServer, tempDir } from "../fixtures";
import { startedDataDir } from "../fixtures/data-template";
import { createTestOffice } from "../fixtures/test-office";
import { metric, test } from "./rig/cluster";

async function refusal(args: string[], env?: Record<string, string>): Promise<string> {
  const { code, stdout, stderr } = await runCli(["start", "--port", "0", ...args], { env });
  expect([code === 0, stdout, stderr]).toEqual([false, "", expect.stringMatching(/^crewfloor: .*\.\n$/)]);
  return stderr;
}

test("a first start can be killed, and the next makes the office, the token and a link that works", async ({
  afterwards,
}) => {
  const dataDir = join(tempDir(), "new data");
  const killed = launchCli(["start", "--port", "0", "--data-dir", dataDir]);
  const draft = join(dataDir, "pglite.draft");
  await until("half of a database is on the disk", () => existsSync(draft) && readdirSync(draft).length > 0);
  await killed.stop("SIGKILL");

  const server = await startServer({ dataDir });
  afterwards(server.stop);
  expect((await server.client.listOffices()).data.map(({ slug }) => slug)).toEqual(["main"]);
  expect(statSync(dataDir).mode & 0o777).toBe(0o700);
  const printed = server.process().output();
  expect(printed).toContain(`running at ${server.url}`);
  expect(printed).not.toContain(server.adminToken);

  for (const text of [printed, (await runCli(["login", "--data-dir", dataDir])).stdout]) {
    const code = /\/login#(\S+)/.exec(text)?.[1];
    expect(await server.as("").signIn({ code })).toMatchObject({ owner: true, office: "main" });
  }
});

test("a second server on the same directory is refused, naming the first, even while that is frozen", async ({
  server,
  office,
}) => {
  const { child } = server.process();
  child.kill("SIGSTOP");
  const sentence = await refusal(["--data-dir", server.dataDir]).finally(() => child.kill("SIGCONT"));
  expect(sentence).toContain(
    `${server.dataDir} is in use by another Crewfloor (process ${child.pid}, at ${server.url})`,
  );
  expect((await runCli(["login", "--data-dir", server.dataDir, "--office", office.slug])).stdout).toContain(server.url);
});

test("a taken port gets one sentence", async ({ server }) => {
  const { port } = new URL(server.url);
  expect(await refusal(["--port", port])).toContain(`Port ${port} on 127.0.0.1 is already in use`);
});

test("an unreachable database gets one sentence, without its password", async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const sentence = await refusal([], { DATABASE_URL: `postgres://crew:hunter2@${address}/crew` });
  expect(sentence).toContain(`Cannot reach the database at ${address} (ECONNREFUSED)`);
  expect(sentence).not.toContain("hunter2");
});

test("a database role that may not create the schema gets one sentence", async ({ databaseUrl }) => {
  await query(databaseUrl, "create role visitor login");
  const DATABASE_URL = databaseUrl.replace("postgres@", "visitor@");
  expect(await refusal([], { DATABASE_URL })).toContain("Cannot set up the database (permission denied for database");
});

test("SIGTERM does not wait for a database that has fallen silent", async ({ databaseUrl, afterwards }) => {
  const proxy = await startSilentProxy(databaseUrl);
  afterwards(proxy.close);
  const server = await startServer({ env: { DATABASE_URL: proxy.url, CREWFLOOR_LOG_LEVEL: "debug" } });
  // The call may get a new connection, which works, so it is repeated until one is lost.
  await until("a statement is lost", async () => {
    proxy.dropSilently();
    const lost = () => proxy.swallowed().includes("admin_token_hash");
    let answered = false;
    const note = (): void => {
      answered = true;
    };
    server.client.listOffices().then(note, note);
    await until("it is answered or lost", () => answered || lost());
    return lost();
  });
  expect((await server.stop()).code).toBe(0);
  // A server that had waited for the statement to time out would have logged that.
  expect(server.process().output()).not.toContain("The database is not answering");
});

test("a data directory that cannot be made gets one sentence", async () => {
  const file = join(tempDir(), "file");
  writeFileSync(file, "");
  expect(await refusal(["--data-dir", join(file, "data")])).toContain("Cannot write to the data directory");
});

test("data from another version of Postgres is refused, with the way forward", async () => {
  const dataDir = startedDataDir();
  writeFileSync(join(dataDir, "pglite/PG_VERSION"), "17\n");
  expect(await refusal(["--data-dir", dataDir])).toMatch(/from Postgres 17.*crewfloor backup.*crewfloor restore/);
});

test("SIGTERM finishes a request, releases a wait, ends a stream, and does not wait for a stalled upload", async () => {
  const server = await startServer();
  // A first send loads its route and warms the database, which on a busy machine could outlast the stop's patience.
  await (await createTestOffice(server)).sendMessage({ content: "warming up" });
  const main = server.client.office("main");
  const { token } = await main.createAgent({ handle: "a" });
  const headers = { authorization: `Bearer ${server.adminToken}` };
  const upload = async () => {
    const outgoing = request(`${server.url}/api/offices/main/messages`, {
      method: "POST",
      headers: { ...headers, expect: "100-continue" },
    });
    await once(outgoing, "continue");
    outgoing.write('{"content":');
    return outgoing;
  };
  const [finishing, stalled] = [await upload(), await upload()];
  const cut = once(stalled, "error");
  const stream = await fetch(`${server.url}/api/offices/main/events`, {
    headers: { ...headers, accept: "text/event-stream" },
  });
  const claim = server.as(token).office("main").claimInbox("me", { wait_s: 55 });
  await until("both are waiting", async () => (await metric(server, "subscribers")) === 2);

  const stopped = server.stop();
  expect(await claim).toEqual({ data: [] });
  const [answer] = await once(finishing.end('"last words"}'), "response");
  expect(answer.statusCode).toBe(201);
  expect(await stream.text()).toMatch(/^:\n\n/);
  await cut;
  expect(await stopped).toMatchObject({ code: 0, stderr: "" });
  expect(existsSync(join(server.dataDir, "server.json"))).toBe(false);

  await server.start();
  expect((await main.listMessages().finally(server.stop)).data).toMatchObject([{ content: "last words" }]);
});
