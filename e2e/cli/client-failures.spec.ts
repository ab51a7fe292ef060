import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { root } from "../../scripts/root.mjs";
import { expect, runCli, test } from "../fixtures";
import type { Finished } from "../fixtures/command-line";
import { terminal } from "./terminal";

function expectSentence({ code, stdout, stderr }: Finished, exitCode: number, words: RegExp): void {
  expect(stderr).toMatch(/^crewfloor: [^\n]+\n$/);
  expect(stderr).toMatch(words);
  expect({ code, stdout }).toEqual({ code: exitCode, stdout: "" });
}

const COMMANDS = [["send", "qa", "hi"], ["ask", "qa", "hi"], ["cancel", "id"], ["tail"], ["agent", "add", "qa"]];

test("a wrong token and a wrong office each get one sentence with the remedy", async ({ server, office }) => {
  const { run } = terminal(server, office);
  for (const command of COMMANDS) {
    expectSentence(
      await run(command, { env: { CREWFLOOR_TOKEN: "nope" } }),
      3,
      /from CREWFLOOR_TOKEN; give a current one/,
    );
    expectSentence(await run([...command, "--office", "mian"]), 4, /no office "mian"; name one of its offices \(main/);
  }
});

test("a killed server gets one sentence with the remedy, and whatever takes its port is not called", async ({
  server,
}) => {
  const { run } = terminal(server);
  await server.stop("SIGKILL");
  const calls: unknown[] = [];
  const successor = createServer((request, response) => response.end(String(calls.push(request.url))));
  await once(successor.listen(Number(new URL(server.url).port), "127.0.0.1"), "listening");
  try {
    for (const command of [...COMMANDS, ["demo"], ["login"]])
      expectSentence(await run(command), 6, /"crewfloor start"/);
  } finally {
    await once(successor.close(), "close");
  }
  expect(calls).toEqual([]);
  expectSentence(
    await run(["tail", "--url", server.url, "--token", "any"]),
    6,
    /No server answers .* "crewfloor start"/,
  );
  expectSentence(await runCli(["tail"]), 6, /No server is running .* "crewfloor start"/);
});

test("bad input is named, and sends nothing", async ({ server, office }) => {
  await office.agent("engineer");
  const { run } = terminal(server, office);
  expectSentence(await run(["send", "enginer", "hi"]), 4, /engineer/);
  expectSentence(await run(["send", "engineer"]), 2, /There is no text/);
  expectSentence(await run(["send", "engineer", "hi", "-p", "soon"]), 2, /"priority" must be low/);
  expectSentence(await run(["send", "engineer", "hi", "--data", "{"]), 2, /Give JSON/);
  expectSentence(await run(["send", "engineer"], { input: Buffer.from([0xe9]) }), 2, /not UTF-8/);
  expectSentence(await run(["send", "engineer"], { input: "x".repeat(300_000) }), 2, /over 256 KiB/);
  expectSentence(await run(["ask", "engineer", "hi", "--wait", "5m"]), 2, /Give a number/);
  expectSentence(await run(["tail", "--url", new URL(server.url).host]), 2, /in full, as in http:/);
  expectSentence(await run(["agent", "add", "engineer"]), 5, /engineer/);
  expectSentence(await run(["agent", "add", "new", "--topic", "a..b"]), 2, /dotted name/);
  expect((await office.listMessages()).data).toEqual([]);
  expect((await office.listAgents({ kind: "agent" })).data).toHaveLength(1);
});

test("--help loads nothing of the server", async () => {
  const packages = new Set<string>();
  const follow = (file: string): void => {
    for (const [, name] of readFileSync(join(root, "dist", file), "utf8").matchAll(
      /^import (?:[^";]*from )?"([^"]+)";/gm,
    )) {
      if (name.startsWith(".")) follow(name);
      else if (!name.startsWith("node:")) packages.add(name);
    }
  };
  follow("cli.js");
  expect([...packages].sort()).toEqual(["commander"]);
  expect(await runCli(["ask", "--help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("--wait") });
});
