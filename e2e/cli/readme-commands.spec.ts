import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/root.mjs";
import { expect, launchCli, startServer, tempDir, test } from "../fixtures";
import type { Launched } from "../fixtures/command-line";

const CLIENT_COMMAND = /^(?:node bin\/crewfloor\.mjs|crewfloor) (demo|agent add|send|ask|cancel|tail)\b.*$/gm;

test("each client command in the README works as written, on a new installation", async () => {
  const server = await startServer();
  const HOME = tempDir();
  symlinkSync(server.dataDir, join(HOME, ".crewfloor"));
  const stopBots = new AbortController();
  const bots: Promise<void>[] = [];

  const checks: Record<string, (run: Launched) => Promise<unknown>> = {
    demo: (run) => run.waitFor(/frontend → backend/).then(() => run.stop("SIGINT")),
    async "agent add"(run) {
      const [, token] = await run.waitFor(/CREWFLOOR_TOKEN=(\S+)\n/);
      const agent = server.as(token).office("main");
      bots.push(agent.work(() => "Nothing much.", { signal: stopBots.signal }));
    },
    send: (run) => run.waitFor(/^[\da-f-]{36}$/m),
    ask: (run) => run.waitFor(/^Nothing much\.$/m),
    tail: (run) => run.waitFor(/→ lead .*Nothing much/).then(() => run.stop("SIGINT")),
  };

  const lines = [...readFileSync(join(root, "README.md"), "utf8").matchAll(CLIENT_COMMAND)];
  expect(lines.length).toBeGreaterThan(0);
  try {
    for (const [line, name] of lines) {
      const script = `exec ${line.replace(/^crewfloor/, "node bin/crewfloor.mjs")}`;
      const run = launchCli(["-c", script], { command: ["sh"], cwd: root, env: { HOME } });
      await checks[name](run);
      expect((await run.finished).code, `${line}\n${run.output()}`).toBe(0);
    }
  } finally {
    stopBots.abort();
    await Promise.all(bots);
    await server.stop();
  }
});
