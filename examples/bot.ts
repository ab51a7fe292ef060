// Answers each request with a count of its words. Run it with the variables that `crewfloor agent add` prints:
//   node examples/bot.ts          (before Node 22.18: npx tsx examples/bot.ts)
import { createClient } from "crewfloor/client";

const { CREWFLOOR_URL = "http://127.0.0.1:4100", CREWFLOOR_OFFICE = "main", CREWFLOOR_TOKEN } = process.env;
const office = createClient({ url: CREWFLOOR_URL, token: CREWFLOOR_TOKEN }).office(CREWFLOOR_OFFICE);

const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());

await office.work((message) => `Words: ${message.content.trim().split(/\s+/).length}`, { signal: stop.signal });
