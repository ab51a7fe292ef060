import { randomBytes } from "node:crypto";
import { LIMITS, type Message, type StoredFile } from "@/lib/contract";
import { query } from "@/test/services/postgres";
import { Caller } from "../caller";
import { elapsedMs, type Figure, median, megabytes, requireCount, rounded } from "../sampling";
import { type Contestant, content, DATABASES, type DatabaseKind, type Stage, type Team } from "../stage";

/** Ten times the smaller history of the `history` measure. */
const SMALL_MESSAGES = 50_000;
/** Ten times a usual page. */
const LARGE_MESSAGES = 500;
const LARGE_PER_BATCH = 10;
const BATCH = 500;
const MOST_BYTES = 100e6;
const IDLE_CALLS = 30;
const UPLOADS = 10;
const CROWD = 100;
/** As much of the smallest objects as a field takes, and as many such messages as make 4 MiB. */
const TINY_OBJECTS = { data: { items: Array.from({ length: 85_000 }, () => ({})) }, content: "Tiny" };
const TINY_MESSAGES = 16;

interface Scene {
  team: Team;
  lead: Caller;
  owner: Caller;
  /** A request for which all the large messages were delegated. */
  rootId: string;
  /** One of the large messages. */
  largeId: string;
  /** Another office, of agents with the longest profiles. Its messages are tiny objects, and it holds the files. */
  crowd: Caller;
  /** A job of that office, whose patch is as large as a file may be. */
  jobId: string;
  fileId: string;
}

function largestFile(): Buffer {
  return Buffer.alloc(LIMITS.fileBytes, `+${randomBytes(40).toString("hex")}\n`);
}

async function fillCrowd(contestant: Contestant): Promise<Pick<Scene, "crowd" | "jobId" | "fileId">> {
  const team = await contestant.team(1);
  const crowd = new Caller(contestant.server.url + team.path, contestant.server.adminToken);
  const job = await team.lead.createJob({ title: "Patch", agent_id: team.handleAt(0) });
  const file = await team.at(0).upload<StoredFile>("/files?name=work.patch", largestFile());
  const context = { changes: { diff_file_id: file.id } };
  await team.at(0).post(`/messages/${job.request_id}/reply`, { content: "Done", context });
  for (let i = 0; i < TINY_MESSAGES; i++) await crowd.post("/messages", { to: team.handleAt(0), ...TINY_OBJECTS });
  const profile = { system_prompt: content().repeat(1275), capabilities: Array.from({ length: 100 }, content) };
  for (let i = 0; i < CROWD; i++) await crowd.post("/agents", { handle: `crowd-${i}`, ...profile });
  return { crowd, jobId: job.id, fileId: file.id };
}

async function fill(contestant: Contestant): Promise<Scene> {
  const { url, adminToken } = contestant.server;
  const team = await contestant.team(3);
  const lead = new Caller(url + team.path, adminToken);
  for (let sent = 0; sent < SMALL_MESSAGES; sent += BATCH) {
    const messages = Array.from({ length: BATCH }, () => ({ to: team.handleAt(2), content: content() }));
    await lead.post("/messages/batch", { messages });
  }

  const root = await lead.post<Message>("/messages", { to: team.handleAt(0), content: "?", requires_response: true });
  await team.at(0).post("/agents/me/turns", { lease_s: 3600 });
  let largeId = "";
  for (let sent = 0; sent < LARGE_MESSAGES; sent += LARGE_PER_BATCH) {
    const messages = Array.from({ length: LARGE_PER_BATCH }, () => ({
      to: team.handleAt(1),
      content: content().repeat(1275),
      requires_response: true,
    }));
    largeId = (await team.at(0).post<{ data: Message[] }>("/messages/batch", { messages })).data[0]?.id ?? "";
  }
  const crowd = await fillCrowd(contestant);
  if (contestant.databaseUrl) await query(contestant.databaseUrl, "vacuum analyze");
  return { team, lead, owner: new Caller(url, adminToken), rootId: root.id, largeId, ...crowd };
}

async function replay({ team, lead }: Scene): Promise<void> {
  const { last_seq } = await team.lead.getOffice();
  let close: Promise<() => void> | undefined;
  await new Promise<void>((resolve, reject) => {
    close = lead.stream(({ id }) => Number(id) === last_seq && resolve(), 0);
    close.catch(reject);
  });
  (await close)?.();
}

async function readThread({ team, rootId }: Scene): Promise<void> {
  let count = 0;
  for await (const _ of team.lead.getThread(rootId)) count++;
  requireCount("Messages in the thread", count, LARGE_MESSAGES + 1);
}

function uploadAtOnce({ crowd }: Scene): Promise<unknown> {
  const bytes = largestFile();
  return Promise.all(Array.from({ length: UPLOADS }, () => crowd.upload("/files?name=large.txt", bytes)));
}

function sendTinyObjects({ crowd }: Scene): Promise<unknown> {
  // An empty object in a list counts as two of a body's values.
  const data = { items: TINY_OBJECTS.data.items.slice(0, LIMITS.bodyValues / 2 / TINY_MESSAGES - 10) };
  const messages = Array.from({ length: TINY_MESSAGES }, () => ({ to: "agent-0", content: "Tiny", data }));
  return crowd.post("/messages/batch", { messages });
}

type Act = (scene: Scene) => Promise<unknown>;

const CALLS: Record<string, Act> = {
  "a page of messages": ({ team }) => team.at(1).get("/messages?limit=500"),
  "a page of events": ({ lead }) => lead.get("/events?limit=500&order=desc"),
  "a briefing": ({ team }) => team.at(1).get("/agents/me/briefing"),
  "a claim": ({ team }) => team.at(1).post("/agents/me/inbox/claim", { limit: 500, lease_s: 3600 }),
  "a turn's start": ({ team }) => team.at(1).post("/agents/me/turns", { lease_s: 3600 }),
  "every page of a thread": readThread,
  "a replay of the log": replay,
  "cancelling the tree": ({ lead, rootId }) => lead.post(`/messages/${rootId}/cancel`),
  "erasing a message": ({ lead, largeId }) => lead.delete(`/messages/${largeId}`),
  "a page of agents": ({ crowd }) => crowd.get("/agents?limit=500"),
  "a page of tiny objects": ({ crowd }) => crowd.get("/messages?limit=500"),
  "a file's download": ({ crowd, fileId }) => crowd.download(`/files/${fileId}`),
  "a job's diff": ({ crowd, jobId }) => crowd.download(`/jobs/${jobId}/diff`),
};

const DOWNLOADS: Record<string, Act> = {
  "an export": ({ lead }) => lead.download("/audit"),
  "a backup": ({ owner }) => owner.download("/api/backup"),
};

/** These come last, since what they store would only lengthen the backup. */
const WRITES: Record<string, Act> = {
  "ten uploads at once": uploadAtOnce,
  "a batch of tiny objects": sendTinyObjects,
};

/** The times of calls made one after another, for as long as `goOn` says. */
async function latencies(caller: Caller, goOn: (made: number) => boolean): Promise<number[]> {
  const samples: number[] = [];
  while (goOn(samples.length)) samples.push(await elapsedMs(() => caller.get("/messages")));
  return samples;
}

export async function* heavyReads(stage: Stage): AsyncGenerator<Figure> {
  for (const kind of DATABASES) yield* heavyReadsOn(stage, kind);
}

async function* heavyReadsOn(stage: Stage, kind: DatabaseKind): AsyncGenerator<Figure> {
  const contestant = await stage.start(kind);
  const scene = await fill(contestant);
  const neighbour = (await contestant.team(1)).at(0);
  // Memory that the filling left behind would be used again, and hide a rise.
  await contestant.restart();
  await latencies(neighbour, (made) => made < IDLE_CALLS);

  async function rise(name: string, act: () => Promise<unknown>): Promise<Figure> {
    let ms = 0;
    const bytes = await contestant.peakRise(async () => {
      ms = await elapsedMs(act);
    });
    return {
      measure: `Rise in memory for ${name}, ${kind}`,
      value: megabytes(bytes),
      detail: `${rounded(ms)} ms; ${await contestant.memory()}`,
      target: { wording: "under 100 MB", met: bytes < MOST_BYTES },
    };
  }

  for (const [name, act] of Object.entries(CALLS)) yield await rise(name, () => act(scene));
  for (const [name, act] of Object.entries(DOWNLOADS)) {
    const idle = median(await latencies(neighbour, (made) => made < IDLE_CALLS));
    let during: number[] = [];
    yield await rise(name, async () => {
      let running = true;
      const download = act(scene).finally(() => {
        running = false;
      });
      [during] = await Promise.all([latencies(neighbour, () => running), download]);
    });
    yield {
      measure: `Another office's call during ${name}, to when idle, ${kind}`,
      value: `${rounded(median(during) / idle)}×`,
      detail: `${rounded(median(during))} ms to ${rounded(idle)} ms; the longest of ${during.length} took ${rounded(Math.max(...during))} ms`,
    };
  }
  for (const [name, act] of Object.entries(WRITES)) yield await rise(name, () => act(scene));
  await stage.clear();
}
