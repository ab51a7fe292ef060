import { randomBytes } from "node:crypto";
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { BROWSER_KEY_HEADER } from "@/lib/contract";
import { migrationsFolder } from "@/lib/runtime/package-root";
import { dumpTables } from "@/test/backup/dump-tables";
import { AWKWARD_DATA, AWKWARD_TEXT, FIXTURES, fillEveryTable, type Keys } from "@/test/backup/fill-every-table";
import { signInBrowser, startTestServer, type TestServer, until } from "@/test/harness";
import { expectExactCounts } from "@/test/office/inbox-counts";
import { ALLOW_LOOPBACK } from "@/test/office/sending";
import { type Database, rowsOf } from "../database";
import { migrate } from "../migrate";
import { restoreBackup } from "./restore-backup";
import { backupOf } from "./write-backup";

let server: TestServer;
let db: Database;
let erased = false;

beforeEach(async () => {
  server = await startTestServer(ALLOW_LOOPBACK);
  db = server.services.db;
});

afterEach(async () => {
  // The next test inherits this database.
  if (erased) await erase().then(() => migrate(db, migrationsFolder()));
  erased = false;
  await server.close();
});

async function erase() {
  erased = true;
  await server.stop();
  rmSync(join(server.dataDir, "admin.token"), { force: true });
  await db.execute(sql`drop schema if exists crewfloor cascade`);
}

const download = async () => Buffer.from(await (await server.owner.exportBackup()).arrayBuffer());
const restore = (bytes: Buffer, folder = migrationsFolder()) => restoreBackup(db, folder, Readable.from([bytes]));
const source = () => ({ db, kind: server.databaseUrl ? "postgres" : "pglite" }) as const;
const edited = (bytes: Buffer, edit: (text: string) => string) => gzipSync(edit(gunzipSync(bytes).toString()));

/** Too much for the buffers between the database and a reader, so that the backup has to wait for that reader. */
async function fillWithNoise() {
  const { lead } = await server.office();
  const messages = Array.from({ length: 250 }, () => ({ content: randomBytes(2000).toString("base64") }));
  await lead.sendBatch({ messages });
  return lead;
}

async function expectUsable({ admin_token, agent_token, cookie, browser_key, cursor }: Keys) {
  await server.start();
  const [lead, ada] = [admin_token, agent_token].map((token) => server.client(token).office("archive"));
  const [event] = (await ada.listEvents({ after: cursor })).data;
  expect(event).toMatchObject({ seq: cursor + 1, type: "agent_message" });
  const [{ message }] = (await ada.claimInbox("me")).data;
  expect([message.content, JSON.stringify(message.data)]).toEqual([AWKWARD_TEXT, JSON.stringify(AWKWARD_DATA)]);
  await expectExactCounts(db);
  const isOwner = async (headers) => (await server.raw("GET", "/api/session", { headers })).body.owner;
  expect(await isOwner({ cookie })).toBe(false);
  // A session of 0.1.0 had no key, and none will revive it.
  expect(await isOwner({ cookie, [BROWSER_KEY_HEADER]: browser_key ?? "any" })).toBe(browser_key !== undefined);

  const kinds = (await lead.listAttention()).data.map(({ kind }) => kind);
  expect(kinds).toEqual(expect.arrayContaining(["handoff", "question"]));
  const [room] = (await lead.listRooms()).data;
  expect((await lead.getRoom(room.id)).proposals.map(({ content }) => content)).toEqual(["Loom", "Atrium"]);
  const [turn] = (await lead.listTurns()).data;
  expect(await lead.getTurn(turn.id)).toMatchObject({
    activity: [{ text: "git log" }],
    usage: { cost_usd: 0.1 + 0.2 },
  });

  const [handoff] = (await lead.listHandoffs()).data;
  await lead.acceptHandoff(handoff.id);
  const numbers = (await lead.listEvents({ limit: 500 })).data.map(({ seq }) => seq);
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
}

describe("a restored backup", () => {
  test("has every table as it was, and its tokens, sessions and cursors work", async () => {
    const { keys, stopWaiting } = await fillEveryTable(server);
    const [before, bytes] = [await dumpTables(db), await download()];
    await stopWaiting();
    expect(Object.keys(before).filter((table) => before[table].length === 0)).toEqual([]);

    await erase();
    await restore(bytes);
    expect(await dumpTables(db)).toEqual(before);
    await expectUsable(keys);
  });

  test("holds the moment that it began, while the server goes on writing", async () => {
    const lead = await fillWithNoise();
    const before = await dumpTables(db);
    const backup = backupOf(source(), new Date());
    const first = (await backup.next()).value;
    await lead.createAgent({ handle: "latecomer" });
    await lead.sendMessage({ to: "latecomer", content: "Too late for the backup." });
    await lead.createJob({ title: "Also too late" });
    const bytes = Buffer.concat([first, await buffer(backup)]);

    await erase();
    await restore(bytes);
    expect(await dumpTables(db)).toEqual(before);
  });

  test("is migrated by a later release, rows and all", async () => {
    await server.office({ name: "Old name" });
    const bytes = await download();
    const later = join(server.dataDir, "migrations");
    cpSync(migrationsFolder(), later, { recursive: true });
    const journal = JSON.parse(readFileSync(join(later, "meta/_journal.json"), "utf8"));
    journal.entries.push({ ...journal.entries.at(-1), when: journal.entries.at(-1).when + 1, tag: "later" });
    writeFileSync(join(later, "meta/_journal.json"), JSON.stringify(journal));
    appendFileSync(join(later, "later.sql"), "alter table crewfloor.offices rename name to title");

    await erase();
    await restore(bytes, later);
    expect(await rowsOf(db, sql`select title from crewfloor.offices`)).toEqual([{ title: "Old name" }]);
  });

  test.each(readdirSync(FIXTURES).filter((name) => name.endsWith(".backup")))("%s still opens", async (name) => {
    await erase();
    const { tables } = await restore(readFileSync(join(FIXTURES, name)));
    expect(tables.filter(({ rows }) => rows === 0)).toEqual([]);
    await expectUsable(JSON.parse(readFileSync(join(FIXTURES, name.replace(/backup$/, "json")), "utf8")));
  });
});

describe("restoring refuses, and leaves nothing behind,", () => {
  test("a backup that is cut short, damaged, foreign or from a newer release", async () => {
    await fillWithNoise();
    const bytes = await download();
    const flipped = Buffer.from(bytes);
    flipped[bytes.length - 6] ^= 1;
    const cases: [Buffer, RegExp][] = [
      ...[5, bytes.length >> 1, -9, -1].map((end) => [bytes.subarray(0, end), /cut short/]),
      [flipped, /cut short or damaged/],
      [edited(bytes, (text) => text.replace('{"end":true}\n', "")), /cut short/],
      [edited(bytes, (text) => text.replace(/\n\[.*(?=\n\{"end")/, "")), /cut short/],
      [Buffer.concat([bytes, bytes]), /damaged/],
      [Buffer.from("name,age\n"), /not a Crewfloor backup/],
      [gzipSync("{}\n"), /not a Crewfloor backup/],
      [edited(bytes, (text) => text.replace('"version":1', '"version":2')), /newer release/],
      [edited(bytes, (text) => text.replace(/"migrations":\d+/, '"migrations":9999')), /newer release/],
      [edited(bytes, (text) => text.replace('"slug"', '"slug\\"); --"')), /does not know/],
    ];

    await erase();
    for (const [bad, reason] of cases) {
      await expect(restore(bad)).rejects.toThrow(reason);
      expect(await dumpTables(db)).toEqual({});
    }
  });

  test("a database that holds data", async () => {
    await server.office();
    const before = await dumpTables(db);
    await expect(restore(await download())).rejects.toMatchObject({ code: "conflict" });
    expect(await dumpTables(db)).toEqual(before);
  });
});

describe("downloading", () => {
  test("takes the admin token itself", async () => {
    const office = await server.office();
    const [agent, admin] = [await office.agent("ada"), await office.member("chief", "admin")];
    const callers = [{}, { token: agent.token }, { token: admin.token }, { headers: await signInBrowser(server) }];
    const answers = await Promise.all(callers.map((caller) => server.raw("GET", "/api/backup", caller)));
    expect(answers.map(({ status }) => status)).toEqual([401, 403, 403, 403]);
  });

  test("frees the database when it is abandoned", async () => {
    await fillWithNoise();
    const held = server.databaseUrl
      ? sql`select from pg_stat_activity where datname = current_database() and xact_start is not null and pid <> pg_backend_pid() and backend_type = 'client backend'`
      : sql`select from pg_cursors where is_holdable`;
    const backup = backupOf(source(), new Date());
    await backup.next();
    expect(await rowsOf(db, held)).not.toEqual([]);
    await backup.return(undefined);
    await until("the snapshot is released", async () => (await rowsOf(db, held)).length === 0);
  });
});
