import { setImmediate } from "node:timers/promises";
import { and, eq, inArray, sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rowsOf } from "@/db/database";
import { execute } from "@/db/prepared";
import { searchPages, searchSegments } from "@/db/schema";
import { useTestServer } from "@/test/harness";
import { statementsOf } from "@/test/harness/statements";
import { fillIndex } from "@/test/office/search";
import { partners } from "@/test/teamwork/partners";
import { containing } from "../containing";
import { buildSegment } from "./build-segment";
import { gramsOfWord } from "./grams";
import { keyOf } from "./segment-pages";

const server = useTestServer();
const settings = { messages_per_minute: null, max_chain_messages: null };
/** Enough to be worth a segment. */
const PADDING = " lorem".repeat(6000);

const segmentsOf = (officeId, kind) =>
  server.services.db
    .select()
    .from(searchSegments)
    .where(and(eq(searchSegments.office_id, officeId), eq(searchSegments.kind, kind)))
    .orderBy(searchSegments.through_seq);

async function indexHolds(word: string) {
  const pages = await server.services.db.select().from(searchPages);
  return gramsOfWord(word, 99).every((hash) => pages.some(({ postings }) => postings.includes(keyOf(hash))));
}

async function all(list) {
  const items = [];
  for await (const item of list) items.push(item);
  return items;
}

test("whatever the index covers, a search finds what reading everything finds", async () => {
  const words = [
    ...'Deploy deployment redeploy a of 100% a_b c\\d it\'s "quoted" src/app.ts [x] ^v$ 7f3a9c1e-22b0'.split(" "),
    ..."인증 방식을 認証を実装 数据库 ПРИВЕТ привет École ÉTÉ straße 😀 🚀🎉 पानी".split(" "),
    ..."결제 café".normalize("NFD").split(" "),
  ];
  const text = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 6 }).map((some) => some.join(" "));
  const texts = fc.sample(text, { seed: 7, numRuns: 400 });
  const next = () => texts.pop();

  const [home, away] = await partners(server);
  for (const { lead } of [home, away]) await lead.updateOffice({ settings });
  const [{ lead, liaison: ann }, eve] = [home, await home.agent("eve")];
  const rooms = [
    await lead.openRoom({ title: "Open", participants: ["ann", "eve"] }),
    await lead.openRoom({ title: "Closed", participants: ["ann"], private: true }),
  ];
  // Each round is less than half of the one before, so its segments stay apart. The last is left unindexed.
  for (const padding of [28_000, 13_000, 5500, 0].map((times) => " lorem".repeat(times))) {
    for (const part of ["", padding]) {
      await lead.sendBatch({
        messages: Array.from({ length: 8 }, (_, i) => ({
          to: i % 2 ? "ann" : "eve",
          subject: next(),
          content: next(),
        })),
      });
      await ann.sendMessage({ content: next() + part });
      await ann.sendMessage({ to: away.address, content: next() });
      await away.liaison.sendMessage({ to: home.address, content: next() });
      for (const [i, { id }] of rooms.entries()) await lead.postInRoom(id, { content: next() + (i ? part : "") });
      await lead.createJob({ title: next(), description: next() + part });
    }
    await fillIndex(server.services);
  }
  const middles = [];
  for (const kind of ["message", "post", "job"]) {
    const segments = await segmentsOf(home.id, kind);
    expect(segments, kind).toHaveLength(3);
    middles.push(segments[1].id);
  }

  const lists = [
    (query) => lead.listMessages(query),
    (query) => ann.listMessages(query),
    (query) => away.lead.listMessages(query),
    (query) => lead.listAgentMessages("eve", query),
    (query) => lead.listRoomMessages(rooms[1].id, query),
    (query) => eve.listRoomPosts(query),
    (query) => lead.listRoomPosts(query),
    (query) => lead.listJobs(query),
  ];
  const everything = await Promise.all(lists.map((list) => all(list({ order: "asc", limit: 500 }))));
  const has = ({ subject, content, title, description }, word) =>
    [word, word.normalize("NFC"), word.normalize("NFD")].some((spelling) =>
      [subject, content, title, description].some((field) => field?.toLowerCase().includes(spelling.toLowerCase())),
    );
  const typed = fc
    .tuple(fc.constantFrom(...words, "absent"), fc.nat(2), fc.nat(2), fc.boolean())
    .map(([word, from, cut, upper]) => {
      const letters = [...word.normalize("NFC")];
      const part = letters.slice(from, letters.length - cut).join("") || word;
      return upper ? part.toUpperCase() : part;
    });
  const query = fc.record({
    q: fc.array(typed, { minLength: 1, maxLength: 2 }).map((some) => some.join("  ")),
    order: fc.constantFrom("asc", "desc"),
    limit: fc.constantFrom(3, 50),
  });
  let matches = 0;
  for (const [i, wanted] of fc.sample(query, { seed: 11, numRuns: 72 }).entries()) {
    const at = i % lists.length;
    const expected = everything[at].filter((item) => wanted.q.split("  ").every((word) => has(item, word)));
    if (wanted.order === "desc") expected.reverse();
    const found = await all(lists[at](wanted));
    expect(
      found.map(({ id }) => id),
      `list ${at}: ${JSON.stringify(wanted)}`,
    ).toEqual(expected.map(({ id }) => id));
    matches += found.length;
    // For a third of the searches, the index has a gap.
    if (i === 23) await server.services.db.delete(searchSegments).where(inArray(searchSegments.id, middles));
    if (i === 47) await fillIndex(server.services);
  }
  expect(matches).toBeGreaterThan(100);
  expect(new Set(everything[5].map(({ room_title }) => room_title))).toEqual(new Set(["Open"]));
});

test("a search for a common word stops reading the index once it has enough, and is not compiled", async () => {
  const office = await server.office({ settings });
  // Each round is less than half of the one before, so its segment stays apart.
  for (const count of [31, 15, 7, 3, 1]) {
    await office.lead.sendBatch({ messages: Array(count).fill({ content: PADDING }) });
    await fillIndex(server.services);
  }
  expect(await segmentsOf(office.id, "message")).toHaveLength(5);

  const statements = await statementsOf(() => office.lead.listMessages({ q: "lorem", limit: 1 }));
  const at = statements.findIndex(({ sql }) => sql.includes("rarest"));
  expect(statements[at - 1].sql).toBe("set local jit = off");
  const [row] = await execute(server.services.db, {
    ...statements[at],
    sql: `explain (analyze, format json) ${statements[at].sql}`,
  });
  const steps = (plan) => [plan, ...(plan.Plans ?? []).flatMap(steps)];
  const probed = steps(row["QUERY PLAN"][0].Plan).filter((step) => step["Parent Relationship"] === "SubPlan");
  // Two with the word, one that shows that they are enough, and one that the count reads ahead.
  expect(probed.find((step) => step["Node Type"] === "Aggregate")["Actual Loops"]).toBe(4);
});

test("a quiet agent finds its old message among thousands of others' that match", async () => {
  const office = await server.office({ settings });
  const quiet = await office.agent("quiet");
  const { id } = await office.lead.sendMessage({ to: "quiet", content: "the same words" });
  const model = await office.lead.sendMessage({ to: (await office.agent("busy")).id, content: "the same words" });
  await server.services.db.execute(sql`
    with copies as (
      insert into crewfloor.agent_messages
      select (json_populate_record(m, json_build_object('id', gen_random_uuid(), 'seq', seq + n))).*
      from crewfloor.agent_messages m, generate_series(1, 2200) n where id = ${model.id}
    ) update crewfloor.offices set last_seq = last_seq + 2200 where id = ${office.id}`);
  await fillIndex(server.services);
  expect(await quiet.listMessages({ q: "words same" })).toMatchObject({ data: [{ id }], next_cursor: null });
});

test("letter case is known under the C locale", async () => {
  const text = sql`(${"ПРИВЕТ École ΟΔΟΣ [Я]\\^"}::text collate "C")`;
  const cases = { привет: true, éCOLE: true, οδος: true, "[я]\\^": true, "пр.вет": false, "é-e": false };
  for (const [q, found] of Object.entries(cases))
    expect(await rowsOf(server.services.db, sql`select ${containing(q, text)} as found`), q).toEqual([{ found }]);
});

test("erasing, retention and edits leave nothing in the index, in either office", async () => {
  const [home, away] = await partners(server);
  const { lead } = home;
  const room = await lead.openRoom({ title: "Room", participants: ["ann"] });
  const secret = await home.liaison.sendMessage({ to: away.address, content: `xylophone${PADDING}` });
  await lead.postInRoom(room.id, { content: `quizzical${PADDING}` });
  const job = await lead.createJob({ title: "jukeboxes", description: PADDING });
  const held = () => Promise.all(["xylophone", "quizzical", "jukeboxes"].map(indexHolds));
  await fillIndex(server.services);
  expect(await held()).toEqual([true, true, true]);
  expect(await segmentsOf(away.id, "message")).toHaveLength(1);

  await lead.updateJob(job.id, { priority: "high" });
  await lead.eraseMessage(secret.id);
  expect(await held()).toEqual([false, true, true]);
  await lead.updateJob(job.id, { title: "gramophones" });
  expect(await held()).toEqual([false, true, false]);
  expect((await lead.listJobs({ q: "gramo lorem" })).total).toBe(1);
  await lead.updateOffice({ settings: { message_retention_days: 1 } });
  await server.advance(2 * 86_400);
  expect(await held()).toEqual([false, false, false]);

  await fillIndex(server.services);
  expect([...(await held()), await indexHolds("gramophones")]).toEqual([false, false, false, true]);
  expect((await lead.listJobs({ q: "gramo lorem" })).total).toBe(1);
});

test("an edit while a segment is built undoes it, and a second instance waits for the first", async () => {
  const { id: officeId, lead } = await server.office();
  const job = await lead.createJob({ title: "zeppelins", description: PADDING });
  const shelf = { officeId, kind: "job" } as const;
  const { db } = server.services;
  const interrupted = (meanwhile) => {
    let transactions = 0;
    // The first transaction begins the draft, and the second stores its pages.
    const transaction = async (work) => {
      if (++transactions === 2) await meanwhile();
      return db.transaction(work);
    };
    return buildSegment(
      { ...server.services, db: Object.assign(Object.create(db), { transaction }) },
      shelf,
      setImmediate,
    );
  };

  await interrupted(async () => {
    expect(await buildSegment(server.services, shelf, setImmediate)).toBe("taken");
    expect((await lead.listJobs({ q: "zeppelin" })).total).toBe(1);
    await lead.updateJob(job.id, { title: "balloons" });
  });
  expect([await segmentsOf(officeId, "job"), await indexHolds("zeppelins")]).toEqual([[], false]);

  await expect(interrupted(() => Promise.reject(new Error("Killed")))).rejects.toThrow("Killed");
  await server.advance(301);
  await fillIndex(server.services);
  expect(await segmentsOf(officeId, "job")).toMatchObject([{ draft_until: null }]);
  expect((await lead.listJobs({ q: "balloon" })).total).toBe(1);
});
