import { cpus, totalmem } from "node:os";
import makeTemplate from "@/e2e/fixtures/data-template";
import { startPostgres } from "@/test/services/postgres";
import { atRest } from "./measures/at-rest";
import { batchCycle } from "./measures/batch-cycle";
import { broadcasts } from "./measures/broadcasts";
import { delegationHop, parser } from "./measures/delegation";
import { floorScripts } from "./measures/floor-scripts";
import { heavyReads } from "./measures/heavy-reads";
import { jobDisk } from "./measures/job-disk";
import { jobQueue } from "./measures/job-queue";
import { jobStart } from "./measures/job-start";
import { landingQueue } from "./measures/landing";
import { largeHistory } from "./measures/large-history";
import { search } from "./measures/search";
import { maskedSends, matcher } from "./measures/secrets";
import { singleSends, twoInstances } from "./measures/single-sends";
import { streamLatency } from "./measures/stream-latency";
import { streamMemory } from "./measures/stream-memory";
import { transcriptOpening } from "./measures/transcript";
import { unreadBurst } from "./measures/unread-burst";
import { uploads } from "./measures/uploads";
import { waitingCalls } from "./measures/waiting-calls";
import type { Figure } from "./sampling";
import { Stage } from "./stage";

const MEASURES: Record<string, (stage: Stage) => AsyncGenerator<Figure>> = {
  sends: singleSends,
  batch: batchCycle,
  latency: streamLatency,
  history: largeHistory,
  search,
  unread: unreadBurst,
  waiting: waitingCalls,
  heavy: heavyReads,
  uploads,
  broadcasts,
  streams: streamMemory,
  delegation: delegationHop,
  parser,
  landing: landingQueue,
  queue: jobQueue,
  start: jobStart,
  masking: maskedSends,
  matcher,
  instances: twoInstances,
  disk: jobDisk,
  rest: atRest,
  page: floorScripts,
  transcript: transcriptOpening,
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(MEASURES, name));
if (unknown) {
  console.error(`There is no measure "${unknown}". Name none, or some of: ${Object.keys(MEASURES).join(", ")}.`);
  process.exit(2);
}

await makeTemplate();
const postgres = await startPostgres({ durable: true });
const stage = new Stage(postgres);
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}\n`,
);
console.log("| Measure | Result | Target | Detail |\n|---|---|---|---|");
try {
  for (const [name, measure] of Object.entries(MEASURES)) {
    if (named.length > 0 && !named.includes(name)) continue;
    for await (const { measure: title, value, detail, target } of measure(stage)) {
      console.log(
        `| ${title} | ${value} | ${target ? `${target.wording}: ${target.met ? "met" : "**missed**"}` : ""} | ${detail} |`,
      );
    }
    await stage.clear();
  }
} finally {
  await stage.clear();
  await postgres.close();
}
