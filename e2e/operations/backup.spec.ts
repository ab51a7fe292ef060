import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { test } from "@playwright/test";
import { createDatabase, type Postgres, startPostgres } from "../../test/services/postgres";
import { type BuiltServer, expect, runCli, startServer, tempDir } from "../fixtures";
import { createTestOffice } from "../fixtures/test-office";

let postgres: Postgres;
test.beforeAll(async () => {
  postgres = await startPostgres();
});
test.afterAll(() => postgres.close());

const KINDS = ["PGlite", "Postgres"] as const;
const envFor = async (kind: string) =>
  kind === "Postgres" ? { DATABASE_URL: await createDatabase(postgres.url) } : {};

async function backUp(dataDir: string, env = {}) {
  const file = join(tempDir(), "crew.backup");
  const run = await runCli(["backup", file, "--data-dir", dataDir], { env });
  expect(run, run.stderr).toMatchObject({ code: 0, stderr: expect.stringMatching(/Backing up: ([\d,]+) of \1 rows/) });
  return file;
}

/** Each table's rows, as objects in a fixed order. */
function tablesIn(file: string): Record<string, Record<string, string>[]> {
  const [header, ...lines] = gunzipSync(readFileSync(file)).toString().split("\n");
  const named = (columns: string[], line: string) =>
    Object.fromEntries(JSON.parse(line).map((value, i) => [columns[i], value]));
  return Object.fromEntries(
    JSON.parse(header).tables.map(({ name, columns, rows }) => [
      name,
      lines
        .splice(0, rows)
        .sort()
        .map((line) => named(columns, line)),
    ]),
  );
}

/** Four writers, from before the backup begins until after it ends. */
async function backUpUnderLoad(server: BuiltServer, env: object) {
  const office = await createTestOffice(server);
  const reader = await office.agent("reader");
  const acknowledged: number[] = [];
  let writing = true;
  const writers = Array.from({ length: 4 }, async () => {
    while (writing) acknowledged.push((await office.sendMessage({ to: "reader", content: "한글 😀" })).seq);
  });
  await expect.poll(() => acknowledged.length).toBeGreaterThan(20);
  const before = Math.max(...acknowledged);
  const file = await backUp(server.dataDir, env);
  const during = acknowledged.length;
  await expect.poll(() => acknowledged.length).toBeGreaterThan(during + 4);
  writing = false;
  await Promise.all(writers);
  return { file, office, reader, before };
}

for (const source of KINDS) {
  test(`a backup of ${source} under load is one moment, and restores to both databases`, async () => {
    test.setTimeout(600_000);
    const env = await envFor(source);
    const server = await startServer({ env });
    const { file, office, reader, before } = await backUpUnderLoad(server, env);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    // A killed server leaves its address behind, and the backup must see through that.
    await server.stop("SIGKILL");

    // The load only appends, so the source at that moment is its rows up to the backup's last event.
    const [taken, final] = [tablesIn(file), tablesIn(await backUp(server.dataDir, env))];
    const lastSeq = Number(taken.offices.find(({ id }) => id === office.id)?.last_seq);
    const byThen = (seq: string) => Number(seq) <= lastSeq;
    const waiting = String(final.deliveries.filter(({ seq }) => byThen(seq)).length);
    expect(lastSeq).toBeGreaterThanOrEqual(before);
    expect(taken.agent_messages.length).toBeLessThan(final.agent_messages.length);
    // The server may have pruned an expired link between the two backups, such as the one of its first start.
    const now = new Date();
    const unexpired = ({ login_links }) => login_links.filter(({ expires_at }) => new Date(expires_at) > now);
    expect(unexpired(taken)).not.toEqual([]);
    expect({ ...taken, login_links: unexpired(taken) }).toEqual({
      ...final,
      login_links: unexpired(final),
      offices: final.offices.map((row) => (row.id === office.id ? { ...row, last_seq: String(lastSeq) } : row)),
      events: final.events.filter(({ seq }) => byThen(seq)),
      agent_messages: final.agent_messages.filter(({ seq }) => byThen(seq)),
      deliveries: final.deliveries.filter(({ seq }) => byThen(seq)),
      inbox_counts: [{ agent_id: reader.id, queued: waiting, unread: waiting }],
      // The office and its agent were created before the load, and have no place in the log of their own.
      idempotency_keys: final.idempotency_keys.filter(({ result }) => byThen(JSON.parse(result).seq ?? "0")),
      // Only the time of the last call differs.
      agent_presence: final.agent_presence.map(({ agent_id }) => expect.objectContaining({ agent_id })),
    });

    for (const target of KINDS) {
      const [dataDir, env] = [tempDir(), await envFor(target)];
      const restored = await runCli(["restore", file, "--data-dir", dataDir], { env });
      expect(restored, restored.stderr).toMatchObject({
        code: 0,
        stdout: expect.stringContaining("Restored 2 offices"),
      });
      expect(tablesIn(await backUp(dataDir, env))).toEqual(taken);
      if (target === source) continue;

      writeFileSync(join(dataDir, "admin.token"), server.adminToken);
      const moved = await startServer({ dataDir, env });
      await moved.client.office(office.slug).sendMessage({ to: "reader", content: "After the move" });
      const { data } = await moved.as(reader.token).office(office.slug).listEvents({ after: lastSeq });
      expect(data[0]).toMatchObject({ seq: lastSeq + 1, data: { content: "After the move" } });
      // Through the server, which on Postgres is not how the backups above were taken.
      expect(tablesIn(await backUp(dataDir)).agent_messages).toHaveLength(taken.agent_messages.length + 1);
      await moved.stop();
    }
  });
}

test("each mistake gets one sentence, and changes nothing", async () => {
  const server = await startServer();
  const file = await backUp(server.dataDir);
  const [bytes, scratch] = [readFileSync(file), tempDir()];
  const [cut, unused] = [join(tempDir(), "cut.backup"), join(scratch, "unused")];
  writeFileSync(cut, bytes.subarray(0, -20));
  const refusal = async (args: string[], sentence: RegExp) => {
    const { code, stderr } = await runCli(args);
    expect(code, stderr).toBeGreaterThan(0);
    expect(stderr.replace(/^Checking.*\n/gm, "")).toMatch(new RegExp(`^crewfloor: .*${sentence.source}.*\n$`));
  };

  await refusal(["restore", cut, "--data-dir", unused], /cut short/);
  await refusal(["restore", join(scratch, "absent"), "--data-dir", unused], /Cannot read/);
  await refusal(["restore", file, "--data-dir", server.dataDir], /in use by another/);
  await refusal(["backup", file, "--data-dir", server.dataDir], /--force/);
  await refusal(["backup", join(unused, "a.backup"), "--data-dir", server.dataDir], /Cannot write/);
  await refusal(["backup", join(scratch, "a.backup"), "--data-dir", unused], /holds no database/);
  await refusal(["backup", file, "--force", "--url", server.url, "--token", "wrong"], /token/);
  await server.stop();
  await refusal(["restore", file, "--data-dir", server.dataDir], /already holds/);

  expect(readdirSync(scratch)).toEqual([]);
  expect(readFileSync(file)).toEqual(bytes);
});
