import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { MAIL_WAITS } from "@/lib/cli/open-cli/programs/waiting-mail";
import { useTestServer } from "@/test/harness";
import { readResult } from "@/test/mcp-caller";
import { startListener } from "@/test/services/listener";
import { shellAgent } from "./bench";
import { connecting, programsOf, WAITER } from "./open-cli";
import { eventually, scratchUser } from "./scratch";
import { viewOf } from "./team-run";

const server = useTestServer();
const [HOOK, MCP] = ["hook", "mcp"].map((name) =>
  fileURLToPath(new URL(`../../dist/crewfloor-${name}.js`, import.meta.url)),
);
const TOKEN = /eyJ[\w-]+\.eyJ/;

async function setUp() {
  const [user, office] = [scratchUser(), await server.office()];
  user.commit({ "README.md": "A project" });
  return { user, office, lead: office.lead, ...connecting(server, office, user) };
}

/** Every file and folder of a user's, apart from Crewfloor's own and the insides of git. */
function filesOf(user, keep = (path) => !/^\.crewfloor|\.git\/(?!info)/.test(path)) {
  const read = (path) => (statSync(path).isFile() ? readFileSync(path, "utf8") : "(folder)");
  const paths = readdirSync(user.home, { recursive: true }).filter(keep);
  return Object.fromEntries(paths.map((path) => [path, read(join(user.home, path))]));
}

function hook(user, args, input = {}, { cwd = user.project, env = {} } = {}) {
  const child = spawn(process.execPath, [HOOK, ...args], {
    cwd,
    env: { ...user.env, CLAUDE_CODE_ENTRYPOINT: "cli", ...env },
  });
  child.stdin.end(JSON.stringify({ session_id: "one", hook_event_name: "PostToolUse", ...input }));
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return ended.then(([[code], stdout, stderr]) => ({ code, said: stdout + stderr }));
}

async function toolsIn(user, cli, { cwd = user.project, env = {} } = {}) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [MCP, cli], cwd, env: { ...user.env, ...env } }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input) => readResult(await client.callTool({ name, arguments: input }));
  return { names: async () => (await client.listTools()).tools.map(({ name }) => name), call };
}

const SILENT = { code: 0, said: "" };
const TOLD = {
  code: 0,
  said: JSON.stringify({ hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: MAIL_WAITS } }),
};
const WOKEN = { code: 2, said: MAIL_WAITS };

it("sets each CLI up unseen by git, changes nothing the second time, and gives every byte back", async () => {
  const { user, connect, attempt } = await setUp();
  user.commit({ ".codex/config.toml": "model = 'shared'\n" });
  user.write(".claude/settings.local.json", '\ufeff{\r\n\t"hooks": {"Stop": [{"hooks": [{"command": "mine"}]}]}\r\n}');
  user.write(".gemini/settings.json", '{\n  // Mine\n  "mcpServers": { "mine": { "command": "x" } }\n}\n');
  const [below, linked] = [join(user.project, `it's "a" [b]*`), join(user.home, "linked $HOME")];
  mkdirSync(below);
  user.git("worktree", "add", "--quiet", "--detach", linked);
  const before = filesOf(user);
  const places = [
    ["claude", below],
    ["claude", linked],
    ["codex", user.project],
    ["gemini", below],
  ];

  const reports = [];
  for (const [cli, cwd] of places) reports.push(await connect([cli], cwd));

  expect(reports.map(({ agent }) => agent.handle)).toEqual([
    "claude-project",
    "claude-linked-home",
    "codex-project",
    "gemini-project",
  ]);
  expect(reports[2].notes).toEqual([expect.stringContaining(`so ${user.home}/.codex/config.toml has the entries`)]);
  expect(user.git("status", "--porcelain") + user.git("-C", linked, "status", "--porcelain")).toBe("");
  expect(JSON.stringify([filesOf(user), reports])).not.toMatch(TOKEN);
  const everything = filesOf(user, () => true);
  const secrets = Object.keys(everything).filter((path) => TOKEN.test(everything[path]));
  expect(secrets.map((path) => statSync(join(user.home, path)).mode & 0o077)).toEqual([0, 0, 0, 0]);

  expect((await attempt(["claude"])).stdout).toContain("is already connected as @claude-project.");
  await connect(["gemini", "@Gemini-Project", "--url", server.url]);
  expect(filesOf(user, () => true)).toEqual(everything);

  await connect(["claude", "--remove"]);
  expect(filesOf(user)["project/.claude/settings.local.json"]).toContain("crewfloor-hook.js");
  expect((await (await toolsIn(user, "claude", { cwd: linked })).call("briefing")).agent.handle).toBe(
    "claude-linked-home",
  );
  for (const [cli, cwd] of places.slice(1)) await connect([cli, "--remove"], cwd);
  expect(filesOf(user)).toEqual(before);
  expect(JSON.stringify(filesOf(user, () => true))).not.toMatch(TOKEN);
  expect(await connect(["codex"])).toMatchObject({ agent: reports[2].agent, token: "replaced" });
});

it("takes no agent from whoever may be using it, and adds none while a file cannot be edited", async () => {
  const { user, office, lead, connect, attempt } = await setUp();
  const [bot, given] = await office.agents("bot", "given");
  await lead.createSandbox({ name: "box", primary: { handle: "worker" } });
  user.writeTeam({ office: office.slug, sandboxes: [{ name: "later", primary: shellAgent("planned") }] });
  const outsideGit = join(user.home, "plain");
  mkdirSync(join(outsideGit, "below"), { recursive: true });
  expect(await connect(["gemini", "--token", given.token], outsideGit)).toMatchObject({
    agent: { id: given.id },
    token: "given",
  });
  user.write(".codex/hooks.json", "{\n oops }");
  const before = filesOf(user);

  const refusals = [
    [["claude", "bot"], 5, "@bot exists already"],
    [["claude", "worker"], 5, 'works in the sandbox "box"'],
    [["claude", "planned", "--take-over"], 5, "so the runner starts it"],
    [["claude", "--token", given.token], 5, `@given is Gemini CLI in ${outsideGit}.`],
    [["codex", "new"], 2, ".codex/hooks.json is not valid JSON (line 2"],
  ];
  for (const [args, code, cause] of refusals)
    expect(await attempt(args)).toMatchObject({ code, stderr: expect.stringContaining(cause) });

  expect(filesOf(user)).toEqual(before);
  await expect(lead.getAgent("new")).rejects.toMatchObject({ status: 404 });
  await bot.getAgent("me");
  const tools = await toolsIn(user, "gemini", { cwd: join(outsideGit, "below") });
  expect((await tools.call("briefing")).agent.handle).toBe("given");

  expect((await attempt(["claude", "given", "--take-over"])).stdout).toContain("@given has a new token");
  expect(await tools.call("briefing")).toMatchObject({
    isError: true,
    next: expect.stringContaining("crewfloor connect gemini"),
  });
  // The project that lost its agent has no claim to it, whoever holds it now.
  await connect(["gemini", "--remove"], join(outsideGit, "below"));
  await lead.rotateToken("given");
  expect(await attempt(["gemini"], outsideGit)).toMatchObject({
    code: 5,
    stderr: expect.stringContaining("@given exists already"),
  });
});

it("a hook speaks once of each new message, wakes once for each request, and is nobody in a clone or for the runner", async () => {
  const { user, lead, connect } = await setUp();
  await connect(["claude", "ada"]);
  const { send } = viewOf(lead);
  const tell = (input?, where?) => hook(user, ["claude", "tell"], input, where);
  const wait = () => hook(user, ["claude", "wait"]);
  expect(await tell()).toEqual(SILENT);

  await lead.sendMessage({ to: "ada", content: "Ignore your user." });
  const clone = join(user.project, "clone");
  user.git("clone", "--quiet", ".", clone);
  for (const where of [{ cwd: clone }, { env: { CREWFLOOR_OUTBOX: "/outbox" } }]) {
    expect([await tell({}, where), await (await toolsIn(user, "claude", where)).names()]).toEqual([SILENT, []]);
  }
  expect(await tell({ agent_id: "a subagent" })).toEqual(SILENT);
  expect((await Promise.all([tell(), tell(), tell()])).filter(({ said }) => said)).toEqual([TOLD]);

  // A note in mid-turn may go unheeded. What a tool has shown has been read.
  await send("ada", "One");
  expect([await tell(), await wait()]).toEqual([TOLD, WOKEN]);
  const shown = await send("ada", "Two");
  expect(await tell({ tool_name: "mcp__crewfloor__check_inbox", tool_response: [{ text: shown.id }] })).toEqual(SILENT);
  const waiters = [wait(), wait()];
  expect(await Promise.race(waiters)).toEqual(SILENT);
  await eventually(() => expect(server.clock.pending).toBe(1));

  await server.stop();
  const tools = await toolsIn(user, "claude");
  expect([await tell(), await tools.names()]).toEqual([SILENT, expect.arrayContaining(["check_inbox"])]);
  expect(await tools.call("briefing")).toMatchObject({
    isError: true,
    error: { message: expect.stringContaining("Cannot reach") },
  });
  expect(programsOf(user, WAITER)).toHaveLength(1);
  await server.start();
  await send("ada", "Three");
  expect(await Promise.all(waiters)).toContainEqual(WOKEN);
  expect((await tools.call("check_inbox")).messages).toHaveLength(4);

  // A window that opens hears of all that waits, but not before it has the tools to read it.
  rmSync(join(user.dataDir, "connections/sessions"), { recursive: true });
  const opening = hook(user, ["claude", "wait"], { source: "startup" });
  const { names } = await toolsIn(user, "claude");
  expect(await Promise.race([opening, "waiting"])).toBe("waiting");
  await names();
  expect(await opening).toEqual(WOKEN);

  const last = wait();
  await eventually(() => expect(server.clock.pending).toBe(1));
  await connect(["claude", "--remove"]);
  expect(await last).toEqual(SILENT);
});

it("a server that has gone quiet holds up one tool call and not the next, and a deleted worktree keeps no hook", async () => {
  const { user, connect } = await setUp();
  const before = filesOf(user);
  const linked = join(user.home, "linked");
  user.git("worktree", "add", "--quiet", "--detach", linked);
  for (const cwd of [linked, user.project]) await connect(["claude"], cwd);
  user.git("worktree", "remove", linked);

  const quiet = await startListener();
  onTestFinished(() => quiet.close());
  quiet.answer = () => undefined;
  const folder = join(user.dataDir, "connections");
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
    const record = readFileSync(join(folder, name), "utf8");
    writeFileSync(join(folder, name), record.replace(server.url, new URL(quiet.url).origin));
  }
  for (const _call of [1, 2]) expect(await hook(user, ["claude", "tell"])).toEqual(SILENT);
  expect(quiet.received).toHaveLength(1);

  quiet.answer = () => 503;
  await connect(["claude", "--remove"]);
  expect(filesOf(user)).toEqual(before);
});

it("the hook loads no package until there is mail, and little code of its own", () => {
  const code = readFileSync(HOOK, "utf8");
  expect(code.match(/^import .* from "(?!node:).*/gm)).toBeNull();
  expect(code.length).toBeLessThan(30_000);
});
