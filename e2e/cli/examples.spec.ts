import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { root } from "../../scripts/root.mjs";
import { type BuiltServer, expect, launchCli, runCli, type TestOffice, tempDir, test } from "../fixtures";

const example = (name: string): string => join(root, "examples", name);

/** A project of a user's, with this package installed and the TypeScript bot copied in. */
function botProject(): string {
  const project = tempDir();
  mkdirSync(join(project, "node_modules"));
  symlinkSync(root, join(project, "node_modules/crewfloor"));
  symlinkSync(join(root, "node_modules/@types"), join(project, "node_modules/@types"));
  const source = readFileSync(example("bot.ts"), "utf8");
  writeFileSync(join(project, "bot.mts"), source);
  writeFileSync(join(project, "bot.mjs"), transformSync(source, { loader: "ts" }).code);
  return project;
}

async function variablesOf(server: BuiltServer, office: TestOffice, handle: string): Promise<Record<string, string>> {
  const { token } = await office.agent(handle);
  return { CREWFLOOR_URL: server.url, CREWFLOOR_OFFICE: office.slug, CREWFLOOR_TOKEN: token };
}

test("the TypeScript and Python bots answer, outlast a restart, and stop cleanly", async ({ server, office }) => {
  const commands = {
    typescript: [process.execPath, join(botProject(), "bot.mjs")],
    python: ["python3", "-I", example("bot.py")],
  };
  const bots = await Promise.all(
    Object.entries(commands).map(async ([to, command]) => {
      const env = await variablesOf(server, office, to);
      const note = await office.sendMessage({ to, content: "No answer is wanted." });
      const ask = async (content: string) => (await office.ask({ to, content })).response?.content;
      return { to, command, env, note, ask, running: launchCli([], { command, env }) };
    }),
  );

  for (const { to, ask, note } of bots) {
    expect(await ask("한글 and 😀"), to).toBe("Words: 3");
    expect(await office.getMessage(note.id), to).toMatchObject({ delivery_state: "acked", status: "read" });
  }
  await server.restart();
  for (const { to, ask, running, command, env } of bots) {
    expect(await ask("still here"), to).toBe("Words: 2");
    expect((await running.stop("SIGINT")).code, to).toBe(0);
    expect(await runCli([], { command, env: { ...env, CREWFLOOR_TOKEN: "wrong" } }), to).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("This token is not one of this server's"),
    });
  }
});

test("crewfloor/client has types in a project that resolves modules as Node does", async () => {
  const cwd = botProject();
  const wrong =
    'import { createClient } from "crewfloor/client";\ncreateClient().office("a").sendMessage({ content: 1 });';
  writeFileSync(join(cwd, "wrong.mts"), wrong);
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "--types", "node"];
  const command = [process.execPath, join(root, "node_modules/typescript/bin/tsc")];
  const { stdout } = await runCli([...flags, "bot.mts", "wrong.mts"], { command, cwd });
  expect(stdout).toMatch(/^wrong\.mts\(2,\d+\): error TS2322: Type 'number' is not assignable to type 'string'\.\n$/);
});

test("the shell script turns a failure into an agent's turn, and keeps the exit code", async ({ office }) => {
  const triage = await office.agent("triage");
  const { id, url, secret } = await office.createTrigger({ name: "CI", job: { title: "Mend it", agent_id: "triage" } });
  const env = { CREWFLOOR_TRIGGER_URL: url, CREWFLOOR_TRIGGER_SECRET: secret };
  const options = { command: [example("report-ci-failure.sh")], env };

  expect(await runCli(["echo", "fine"], options)).toEqual({ code: 0, stdout: "fine\n", stderr: "" });
  const failing = ["sh", "-c", `printf '%s\\n' 'a "quoted" \\ $HOME 한글' >&2; exit 3`];
  expect(await runCli(failing, options)).toMatchObject({ code: 3, stderr: "" });

  const { data } = await office.listJobs();
  const payloads = data.map(({ description }) => JSON.parse(description?.split("\n\n").at(-1) ?? ""));
  expect(payloads).toMatchObject([{ status: 3, output: ['a "quoted" \\ $HOME 한글'] }]);
  expect((await triage.startTurn("me"))?.prompt).toContain("한글");

  await office.updateTrigger(id, { when: { action: "completed" } });
  expect(await runCli(["false"], options)).toMatchObject({ code: 1, stderr: expect.stringContaining("ignored") });
});
