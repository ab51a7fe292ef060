import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { migrationsFolder } from "@/lib/runtime/package-root";
import { FIXTURES } from "@/test/backup/fill-every-table";
import { startTestServer, type TestServer } from "@/test/harness";
import { expectExactCounts } from "@/test/office/inbox-counts";
import { createDatabase, query } from "@/test/services/postgres";
import { openPglite } from "./pglite";
import { openPostgres } from "./postgres";

const postgresUrl = inject("postgresUrl");
const migrations = migrationsFolder();
const fixture = (name: string) => brotliDecompressSync(readFileSync(join(FIXTURES, `${name}.br`)));
const releases = readdirSync(FIXTURES).flatMap((name) => /^(.*)\.backup$/.exec(name)?.[1] ?? []);

/** Opens the release's own files as a start does. */
async function open(release: string, directory: string) {
  if (postgresUrl) {
    const url = await createDatabase(postgresUrl);
    await query(url, fixture(`${release}.postgres.sql`).toString());
    return { url, store: await openPostgres({ url, poolSize: 2, migrations }) };
  }
  execFileSync("tar", ["-xf", "-", "-C", directory], {
    input: fixture(`${release}.pglite.tar`),
    stdio: ["pipe", "ignore", "ignore"],
  });
  const onPanic = (reason: string): never => {
    throw new Error(reason);
  };
  return { url: undefined, store: await openPglite({ directory, migrations, onPanic }) };
}

test.each(
  [
    [join(migrations, "0000_initial.sql"), "b16521e8183873b4038379ae5406810e7b56b2d779706511eb07557754a61edd"],
    [join(FIXTURES, "0.1.0.backup"), "b6d94adfacaf408f4fdc4be8a70be42a83e1cf55729f0585fed3d04f8df5fa03"],
    [join(FIXTURES, "0.2.0.backup"), "001d042247c58b9c0612550ec140e11b856a2e3c0e165a042969e5ed1d3bf937"],
  ].map(([path, hash]) => ({ name: path.split("/").at(-1), path, hash })),
)("$name is as it was released", ({ path, hash }) => {
  expect(createHash("sha256").update(readFileSync(path)).digest("hex")).toBe(hash);
});

describe.each(releases)("a database that %s wrote", (release) => {
  const { keys, repeat, answers } = JSON.parse(
    fixture(`${release}.${postgresUrl ? "postgres" : "pglite"}.json`).toString(),
  );
  const directory = mkdtempSync(join(tmpdir(), "crewfloor-upgrade-"));
  let server: TestServer;
  let database: Awaited<ReturnType<typeof open>>;

  beforeAll(async () => {
    database = await open(release, directory);
    server = await startTestServer({ database: { ...database, release() {} } });
  });

  afterAll(async () => {
    await server.close();
    await database.store.close();
    rmSync(directory, { recursive: true });
  });

  test.each(Object.keys(answers))("gives all that it gave for %s", async (path) => {
    const { body } = await server.raw("GET", path, { token: keys.admin_token });
    expect(body.data).toMatchObject(answers[path]);
  });

  test("still answers a repeated call with its first result", async () => {
    const { status, body } = await server.raw("POST", repeat.path, repeat.options);
    expect({ status, body }).toMatchObject({ status: 200, body: repeat.answer });
  });

  test("has its jobs numbered by age, with each answer as an attempt", async () => {
    const lead = server.client(keys.admin_token).office("works");
    const { data } = await lead.listJobs({ order: "asc" });
    expect(data.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7]);
    expect((await lead.listJobAttempts("4")).data).toMatchObject([
      { number: 1, agent_handle: "ada", result: "The answer before in_review", changes: { diff: "+in_review\n" } },
    ]);
  });

  test("has the mail that was waiting counted", async () => {
    expect(await expectExactCounts(server.services.db)).toBeGreaterThan(0);
  });

  test("carries on with its open jobs", async () => {
    const [lead, ada] = [keys.admin_token, repeat.options.token].map((token) => server.client(token).office("works"));
    const [{ message }] = (await ada.claimInbox("me")).data;
    await ada.reply(message.id, { content: "Done after the upgrade" });
    expect(await lead.getJob(message.context.job_id)).toMatchObject({
      title: "A job that is ready",
      status: "in_review",
      result: "Done after the upgrade",
    });
  });
});
