import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import type { BuiltServer } from "@/e2e/fixtures/built-server";
import { launchOptions } from "@/e2e/fixtures/chromium";
import type { Figure } from "../sampling";
import type { Stage } from "../stage";

/** What 0.1.0 loaded for an empty floor. */
const MOST_KB = 344;
/** Whatever a page fetches by itself once it is up, such as other pages, is counted too. */
const QUIET_MS = 3000;

/** Agents at their desks, Markdown in the log, and a question and a handoff that need a person. */
async function useTheFloor(server: BuiltServer): Promise<void> {
  const office = server.client.office("main");
  const { id, token } = await office.createAgent({ handle: "coder" });
  await office.createAgent({ handle: "tester" });
  const coder = server.as(token).office("main");
  const job = await coder.createJob({ title: "Expire old tokens", agent_id: id });
  await coder.requestHandoff({ to: "tester", job_id: job.id, reason: "Ready for testing" });
  await coder.sendMessage({ to: "lead", message_type: "question", content: "Shall `ttl` be an hour?" });
  await coder.sendMessage({ content: "**Done:**\n\n- `login.ts` expires tokens\n- see https://example.com/pull/1" });
}

export async function* floorScripts(stage: Stage): AsyncGenerator<Figure> {
  const { server } = await stage.start("Postgres");
  await useTheFloor(server);
  const browser = await chromium.launch(launchOptions);
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    const signIn = await context.newPage();
    await signIn.goto((await server.client.createLoginLink()).url);
    await signIn.waitForURL("**/office/main");
    await signIn.close();

    const page = await context.newPage();
    const scripts: Promise<Buffer>[] = [];
    page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response.body()));
    async function loadedSince(): Promise<{ gzipped: number; detail: string }> {
      await sleep(QUIET_MS);
      const bodies = await Promise.all(scripts.splice(0));
      const kilobytes = (size: (body: Buffer) => number): number =>
        Math.ceil(bodies.reduce((sum, body) => sum + size(body), 0) / 1000);
      const detail = `${kilobytes((body) => body.length)} KB in ${bodies.length} files`;
      return { gzipped: kilobytes((body) => gzipSync(body).length), detail };
    }

    await page.goto(`${server.url}/office/main`);
    const log = page.getByRole("log", { name: "Chat log" });
    await log.getByRole("link", { name: "example.com" }).waitFor();
    await page.getByRole("region", { name: "Needs you" }).getByRole("textbox").first().waitFor();
    await page.locator('[data-desk="tester"]').waitFor();
    const { gzipped, detail } = await loadedSince();
    const target = { wording: `at most ${MOST_KB} KB`, met: gzipped <= MOST_KB };
    yield { measure: "JavaScript of a used floor", value: `${gzipped} KB gzipped`, detail, target };

    await server.client.office("main").sendMessage({ content: "```ts\nconst ttl = 3600;\n```" });
    await log.locator(".hljs-keyword").waitFor();
    const code = await loadedSince();
    yield {
      measure: "More, to colour TypeScript in the log",
      value: `${code.gzipped} KB gzipped`,
      detail: code.detail,
    };

    await page.mouse.move(500, 500);
    const panels = await loadedSince();
    yield { measure: "More, at a person's first move", value: `${panels.gzipped} KB gzipped`, detail: panels.detail };
  } finally {
    await browser.close();
  }
}
