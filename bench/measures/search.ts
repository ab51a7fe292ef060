import { setTimeout as sleep } from "node:timers/promises";
import type { MessageList } from "@/lib/contract";
import { query } from "@/test/services/postgres";
import { Caller } from "../caller";
import { compare, elapsedMs, type Figure, median, medianMs, requireCount, rounded, spread } from "../sampling";
import { type Contestant, DATABASES, type Stage, type Team } from "../stage";

const SIZES = { PGlite: [50_000, 5000], Postgres: [1_000_000, 100_000] } as const;
const BATCH = 500;
const PAGE = 50;
const TIMES = 5;
const RARE = 5;
/** The index leaves so few of the newest messages to be read. */
const NEVER_INDEXED = 256;

const SYLLABLES =
  "a an ar be ca co de di el en er fi ge ing io is la le li ma mo ne on or pa re ri se st ta ti tion to un ve".split(
    " ",
  );
const VOCABULARY = 20_000;
const WORDS_A_MESSAGE = 28;
/** Each is in half of the messages, and none has both. */
const HALVES = ["morning", "evening"] as const;

const SEARCHES: Record<string, [q: string, matches: number]> = {
  "words that no message has": ["in no message", 0],
  "an absent word of three letters": ["fox", 0],
  "an absent word made of common syllables": ["recomationer", 0],
  "a word in five messages": ["Seldom", RARE],
  "a word in the oldest message": ["첫번째", 1],
  "a word in nearly every message": ["status", PAGE],
  "that word and the rare one": ["status seldom", RARE],
};
/** Any index has to go through both words' messages here, so it has no target. */
const NEVER_TOGETHER = "two common words that never meet";

function wordAt(rank: number): string {
  const syllable = SYLLABLES[rank % SYLLABLES.length] ?? "";
  return rank < SYLLABLES.length ? syllable : syllable + wordAt(Math.floor(rank / SYLLABLES.length) - 1);
}

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => wordAt(rank));

/** About 200 bytes: words that are as unevenly common as those of a language, and an id. */
function textAt(place: number, size: number): string {
  const words = Array.from({ length: WORDS_A_MESSAGE }, () => WORDS[Math.floor(VOCABULARY ** Math.random()) - 1]);
  const marks = [place === 0 && "첫번째", place % (size / RARE) === 1 && "seldom", place % 50 !== 0 && "status"];
  return [...marks.filter(Boolean), HALVES[place % 2], ...words, crypto.randomUUID()].join(" ");
}

/** The rows of the messages alone, as copies of one that was sent. A search reads nothing else of a history. */
async function insertCopies(url: string, modelId: string, texts: string[]): Promise<void> {
  await query(
    url,
    `create temporary table copies as
      select m.*, text, n from crewfloor.agent_messages m,
        string_to_table('${texts.join("|")}', '|') with ordinality as texts (text, n) where id = '${modelId}';
    update copies set id = gen_random_uuid(), content = text, seq = n + (select last_seq from crewfloor.offices where id = office_id);
    alter table copies drop column text, drop column n;
    insert into crewfloor.agent_messages select * from copies;
    update crewfloor.offices set last_seq = last_seq + ${texts.length} where id = (select office_id from copies limit 1)`,
  );
}

export async function untilIndexed({ server }: Contestant): Promise<void> {
  for (;;) {
    const metrics = await (await server.client.getMetrics()).text();
    const counts = [...metrics.matchAll(/^crewfloor_search_backlog_messages\S* (\d+)$/gm)];
    if (counts.every(([, count]) => Number(count) < NEVER_INDEXED)) return;
    await sleep(500);
  }
}

async function fill(contestant: Contestant, size: number): Promise<Team> {
  const { databaseUrl } = contestant;
  const team = await contestant.team(2);
  const send = (texts: string[]): Promise<MessageList> =>
    team.at(0).post("/messages/batch", { messages: texts.map((content) => ({ to: team.handleAt(1), content })) });
  const [model] = (await send(["hello"])).data;
  const step = databaseUrl ? 100 * BATCH : BATCH;
  if (databaseUrl) {
    await query(databaseUrl, "alter table crewfloor.agent_messages set (autovacuum_enabled = off)");
    await query(databaseUrl, "alter table crewfloor.search_pages set (autovacuum_enabled = off)");
  }
  for (let from = 0; from < size; from += step) {
    const texts = Array.from({ length: step }, (_, i) => textAt(from + i, size));
    await (databaseUrl && model ? insertCopies(databaseUrl, model.id, texts) : send(texts));
  }
  // The server hears of the copies only from a write of its own.
  await send(["goodbye"]);
  return team;
}

function searchMs({ server }: Contestant, { path }: Team, q: string, matches: number): Promise<number> {
  const lead = new Caller(server.url + path, server.adminToken);
  const url = `/messages?${new URLSearchParams({ q, limit: String(PAGE) })}`;
  return medianMs(TIMES, async () => requireCount(`"${q}"`, (await lead.get<MessageList>(url)).data.length, matches));
}

export async function* search(stage: Stage): AsyncGenerator<Figure> {
  for (const kind of DATABASES) {
    const [many, few] = SIZES[kind];
    const [large, small] = [await stage.start(kind), await stage.start(kind)];
    const smallTeam = await fill(small, few);
    await untilIndexed(small);
    const largeTeam = await fill(large, many);
    const indexedMs = await elapsedMs(() => untilIndexed(large));
    yield {
      measure: `Until ${many.toLocaleString("en-US")} messages are indexed, after the last is stored, ${kind}`,
      value: `${rounded(indexedMs / 1000)} s`,
      detail: await large.memory(),
    };

    // PGlite's tables are analysed by the server, once a minute.
    for (const state of kind === "Postgres" ? [", never analysed", ", analysed"] : [""]) {
      for (const { databaseUrl } of state === ", analysed" ? [large, small] : [])
        await query(databaseUrl ?? "", "analyze");
      for (const [name, [q, matches]] of Object.entries({
        ...SEARCHES,
        [NEVER_TOGETHER]: [HALVES.join(" "), 0] as const,
      })) {
        const { ours, theirs, ratios } = await compare(
          () => searchMs(large, largeTeam, q, matches),
          () => searchMs(small, smallTeam, q, matches),
        );
        yield {
          measure: `Search for ${name}, ${many.toLocaleString("en-US")} messages to ${few.toLocaleString("en-US")}, ${kind}${state}`,
          value: spread(ratios, "×"),
          detail: `${spread(ours, " ms")} to ${spread(theirs, " ms")}`,
          ...(name !== NEVER_TOGETHER && { target: { wording: "under 2×", met: median(ratios) < 2 } }),
        };
      }
    }
    await stage.clear();
  }
}
