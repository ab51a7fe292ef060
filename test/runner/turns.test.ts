import { existsSync, rmSync, writeFileSync } from "node:fs";
import { request as forward } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { obedientAgent, scriptedAgent, serveOnLoopback, shellAgent } from "./bench";
import { eventually, scratchUser, uniqueSleep } from "./scratch";
import { officeWith, runTeam } from "./team-run";

const server = useTestServer();

const alone = (primary, sandbox = {}, options = {}) =>
  officeWith(server, [{ name: "box", primary, ...sandbox }], options);

const UNTIL_GO = "touch started; until [ -e go ]; do sleep 0.05; done";

describe("passing a limit ends the turn for good, with its reason, and the next turn runs", () => {
  const hog = 'node -e "const kept = Buffer.alloc(70e6, 1); setInterval(() => kept, 1000)"';
  it.each([
    [
      { memory_mb: 200 },
      `${hog} & ${hog} & ${hog} & wait`,
      /MB of memory, over its limit of 200 MB \(limits.memory_mb\)/,
    ],
    [{ cpu_s: 2 }, "yes > /dev/null & yes > /dev/null & wait", /its limit of 2 s of CPU time \(limits.cpu_s\)/],
  ])("%j, counted over all its processes", async (limits, command, reason) => {
    const { send, ask, lead, turns } = await alone(obedientAgent("bot"), { limits });
    expect((await lead.awaitResponse((await send("bot", command)).id)).outcome).toBe("failed");
    expect(await turns("bot")).toMatchObject([{ reason: "fatal", error: expect.stringMatching(reason) }]);
    expect(await ask("bot", "echo well")).toBe("well");
  });

  it("turn_s", async () => {
    const nap = uniqueSleep();
    const { send, lead, turns } = await alone(shellAgent("bot", nap.command), { limits: { turn_s: 2 } });
    for (const _ of [1, 2]) expect((await lead.awaitResponse((await send("bot", "Go.")).id)).outcome).toBe("failed");
    const ended = { reason: "fatal", error: "The turn ran past its limit of 2 s (limits.turn_s)." };
    expect(await turns("bot")).toMatchObject([ended, ended]);
    expect(nap.count()).toBe(0);
  });
});

describe("interrupts", () => {
  it("a cancel stops three turns that are two delegations deep, with their commands, and nothing reruns", async () => {
    const nap = uniqueSleep();
    const delegateAndWork = (handle, next) => {
      const body = `
        if (task === "Still there?") return "Yes.";
        if ("${next}") await api("/messages", { to: "${next}", content: "Work.", message_type: "request" });
        sh("${nap.command}");`;
      return { name: handle, primary: scriptedAgent(handle, body) };
    };
    const sandboxes = [
      delegateAndWork("top", "middle"),
      delegateAndWork("middle", "bottom"),
      delegateAndWork("bottom", ""),
    ];
    const { send, ask, lead, turns } = await officeWith(server, sandboxes);
    const request = await send("top", "Work.");
    await eventually(() => expect(nap.count()).toBe(3));

    await lead.cancelMessage(request.id);

    await eventually(() => expect(nap.count()).toBe(0));
    for (const handle of ["top", "middle", "bottom"]) {
      expect(await ask(handle, "Still there?")).toBe("Yes.");
      expect(await turns(handle)).toMatchObject([{ reason: "interrupted" }, { output: "Yes." }]);
    }
  });

  it("a pause stops the command, and the work starts again on resuming", async () => {
    const nap = uniqueSleep();
    const { send, response, lead } = await alone(
      shellAgent("bot", `[ -e started ] || { touch started; ${nap.command}; }; echo done`),
    );
    const request = await send("bot", "Go.");
    await eventually(() => expect(nap.count()).toBe(1));
    await lead.updateAgent("bot", { paused: true });
    await eventually(() => expect(nap.count()).toBe(0));
    await lead.updateAgent("bot", { paused: false });
    expect((await response(request)).content).toBe("done");
  });
});

describe("trouble", () => {
  it("output that is always refused spends its attempts, and is not run for ever", async () => {
    const proxy = await serveOnLoopback((request, response) => {
      const { url, method, headers } = request;
      if (url.endsWith("/complete")) return response.writeHead(413).end();
      const onward = forward(server.url + url, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode)),
      );
      request.pipe(onward.on("error", () => response.destroy()));
      response.on("close", () => onward.destroy());
    });
    const { slug, lead } = await server.office({ settings: { max_attempts: 2, retry_base_s: 0 } });
    const sandboxes = [{ name: "box", isolation: "permissive", primary: shellAgent("bot") }];
    await runTeam(server, scratchUser(), { office: slug, sandboxes }, { url: proxy.url });

    expect((await lead.ask({ to: "bot", content: "Go." })).outcome).toBe("failed");

    const refused = { reason: "error", error: expect.stringContaining("The server refused its output") };
    expect((await lead.listTurns({ agent: "bot" })).data).toMatchObject([refused, refused]);
  });

  it("a turn that ends while the server is down is delivered when it is back, and not run twice", async () => {
    const { send, ask, response, work, turns, log } = await officeWith(server, [
      { name: "box", primary: shellAgent("bot", `${UNTIL_GO}; echo ran >> count; wc -l < count`) },
      { name: "other", primary: shellAgent("idle", "echo here") },
    ]);
    const request = await send("bot", "Go.");
    await eventually(() => expect(existsSync(join(work("box"), "started"))).toBe(true));

    await server.stop();
    try {
      writeFileSync(join(work("box"), "go"), "");
      await eventually(() => expect(existsSync(join(work("box"), "count"))).toBe(true));
      await eventually(() => expect(log.join("\n")).toContain("idle is waiting for the server"));
    } finally {
      await server.start();
    }

    expect((await response(request)).content).toBe("1");
    expect(await turns("bot")).toHaveLength(1);
    expect(await ask("idle", "Still there?")).toBe("here");
  });
});

describe("any other ACP program", () => {
  const program = fileURLToPath(new URL("small-acp-agent.mjs", import.meta.url));
  const acp = { handle: "acp", adapter: "acp", command: [process.execPath, program] };

  it("may split a directive and an emoji anywhere, and send NUL and half an emoji", async () => {
    const { ask } = await officeWith(server, [
      { name: "box", primary: acp, read: [program] },
      { name: "other", primary: scriptedAgent("echo", 'return "heard " + task') },
    ]);
    expect(await ask("acp", "Delegate.")).toBe("heard 한글 😀|\uFFFD|\uFFFD|");
  });

  it("is restarted with backoff while it cannot start, spending no attempt, and the others go on", async () => {
    const user = scratchUser();
    const broken = user.write("broken", "");
    const sandboxes = [
      { name: "box", primary: acp, read: [program], workdir: "." },
      { name: "other", primary: shellAgent("healthy", "echo here") },
    ];
    const { send, ask, response, lead, log, turns } = await officeWith(server, sandboxes, {
      user,
      settings: { max_attempts: 2 },
    });
    const request = await send("acp", "Crash once.");

    await eventually(() => expect(log.join("\n")).toMatch(/tries again in 1 s.*tries again in 2 s/s));
    expect(await ask("healthy", "Still there?")).toBe("here");
    await eventually(async () => {
      expect(await lead.getAgent("acp")).toMatchObject({
        status: "error",
        current_task: expect.stringContaining("No licence"),
      });
    });
    rmSync(broken);

    expect((await response(request)).content).toBe("Recovered.");
    expect(await turns("acp")).toMatchObject([
      { attempt: 1, error: expect.stringContaining("code 9") },
      { attempt: 2 },
    ]);
  });
});
