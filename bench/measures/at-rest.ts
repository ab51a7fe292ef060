import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "@/e2e/fixtures/chromium";
import { elapsedMs, type Figure, megabytes, rounded, spread } from "../sampling";
import { DATABASES, type Stage } from "../stage";

const STARTS = 5;
const IDLE_MS = 20_000;

export async function* atRest(stage: Stage): AsyncGenerator<Figure> {
  for (const kind of DATABASES) {
    const contestant = await stage.start(kind);
    const { server } = contestant;
    const starts: number[] = [];
    for (let i = 0; i < STARTS; i++) {
      await server.stop();
      starts.push((await elapsedMs(() => server.start().then(() => server.client.getHealth()))) / 1000);
    }
    yield {
      measure: `Start to first answer, ${kind}`,
      value: spread(starts, " s"),
      detail: "on a database that exists",
    };

    // What a start leaves to be done, such as compiling and the first prune, is not idling.
    await sleep(IDLE_MS);
    const before = await contestant.footprint();
    await sleep(IDLE_MS);
    const after = await contestant.footprint();
    const percent = ((after.cpuBeforeMs - before.cpuAfterMs) / IDLE_MS) * 100;
    yield {
      measure: `Idle server, ${kind}`,
      value: `${rounded(percent)}% of a core`,
      detail: `${megabytes(after.rss)} resident`,
    };
    await stage.clear();
  }
}

export async function* floorScripts(stage: Stage): AsyncGenerator<Figure> {
  const { server } = await stage.start("Postgres");
  await server.client.office("main").createAgent({ handle: "agent" });
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage();
  await page.goto((await server.client.createLoginLink()).url);
  await page.waitForURL("**/office/main");

  // Only what the page itself asks for: once it is up, Next also fetches the other pages ahead of a click.
  await page.route(/[?&]_rsc=/, (route) => route.abort());
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response.body()));
  await page.reload();
  await page.getByRole("log", { name: "Chat log" }).waitFor();
  const bodies = await Promise.all(scripts);
  await browser.close();

  const kilobytes = (size: (body: Buffer) => number): string =>
    `${Math.round(bodies.reduce((sum, body) => sum + size(body), 0) / 1000)} KB`;
  yield {
    measure: "JavaScript of the floor page",
    value: `${kilobytes((body) => gzipSync(body).length)} gzipped`,
    detail: `${kilobytes((body) => body.length)} in ${bodies.length} files`,
  };
}
