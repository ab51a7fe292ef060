import { execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { MAIL_WAITS } from "@/lib/cli/open-cli/programs/waiting-mail";
import { adapterDirectory, adapterProgram } from "@/lib/runner/adapters/install-adapter";
import { useTestServer } from "@/test/harness";
import { listener } from "./bench";
import { cliAgent, forCodex, startMockModel } from "./mock-model";
import { ANY_OF_OURS, connecting, programsOf, WAITER } from "./open-cli";
import { ADAPTERS_DIR } from "./pinned-clis";
import { eventually, scratchUser } from "./scratch";
import { runTeam, viewOf } from "./team-run";

const server = useTestServer();

const within = (vendor) => createRequire(join(adapterDirectory(ADAPTERS_DIR, vendor), "package.json"));
const CLAUDE = within("claude").resolve(`@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude`);
const QUESTION = "Which bird is it?";

/** These CLIs run in no sandbox, so whatever they would fetch from elsewhere goes to a proxy that passes nothing on. */
async function userOf(model) {
  const { url } = await listener();
  const proxies = { HTTPS_PROXY: url, HTTP_PROXY: url, ALL_PROXY: url, NO_PROXY: "127.0.0.1,localhost" };
  const user = scratchUser({ ...model.env, ...proxies, TERM: "xterm-256color" });
  user.commit({ "README.md": "A project" });
  return user;
}

/** A model that, once it has heard of mail, reads it and answers it. */
function answering({ everything, calls, call }, prefix) {
  if (!everything.includes(MAIL_WAITS)) return undefined;
  const tool = (name) => prefix + name;
  if (!calls.includes("check_inbox")) return call(tool("check_inbox"), {});
  const [, message_id] = /"messages\\*":\[\{\\*"id\\*":\\*"([\w-]{36})/.exec(everything);
  return calls.includes("reply") ? "Answered." : call(tool("reply"), { message_id, content: "An albatross." });
}

/** The hook's note came first, and without the question. */
function expectNoteAlone(model) {
  const told = model.requests.find(({ everything }) => everything.includes(MAIL_WAITS));
  expect(told.everything).not.toContain(QUESTION);
  expect(model.requests.at(-1).everything).toContain(QUESTION);
  expect(model.requests.at(-1).everything.split(MAIL_WAITS)).toHaveLength(2);
}

function folderInWorktree(user) {
  const tree = join(user.home, "it's another tree");
  user.git("worktree", "add", "--quiet", "--detach", tree);
  mkdirSync(join(tree, "src"));
  return join(tree, "src");
}

function runToEnd(user, program, args, { env = {}, cwd = user.project } = {}) {
  const running = promisify(execFile)(program, args, { cwd, env: { ...user.env, ...env } });
  running.child.stdin.end();
  onTestFinished(() => void running.child.kill("SIGKILL"));
  return running;
}

it("the real Claude Code, idle in a terminal, wakes for a request, answers it, and leaves nothing when it is killed", async () => {
  const model = await startMockModel((request) => {
    // On a busy machine it can wake while it is still taking in its tools.
    const isEarly = request.everything.includes(MAIL_WAITS) && !request.tools.includes("mcp__crewfloor__reply");
    return isEarly ? request.run("echo early") : (answering(request, "mcp__crewfloor__") ?? "Hello.");
  });
  const [user, office] = [await userOf(model), await server.office()];
  Object.assign(user.env, {
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ENABLE_TOOL_SEARCH: "false",
    CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false",
  });
  // What it keeps once a user has been through its first questions.
  const answered = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"] },
    projects: { [user.project]: { hasTrustDialogAccepted: true } },
  };
  user.write(join(user.home, ".claude.json"), JSON.stringify(answered, null, 2));
  const cwd = folderInWorktree(user);
  await connecting(server, office, user).connect(["claude", "ada"], cwd);

  const terminal = within("gemini")("@lydell/node-pty").spawn(CLAUDE, ["--permission-mode", "default"], {
    cwd,
    env: user.env,
  });
  let screen = "";
  terminal.onData((data) => (screen += data));
  const exited = new Promise((resolve) => terminal.onExit(resolve));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") console.error(stripVTControlCharacters(screen).slice(-3000));
    terminal.kill("SIGKILL");
    await exited;
  });
  await eventually(() => expect(programsOf(user, WAITER)).toHaveLength(1));
  const [first] = programsOf(user, WAITER);
  expect(model.requests).toEqual([]);

  expect(await viewOf(office.lead).ask("ada", QUESTION)).toBe("An albatross.");

  await eventually(() => expect(programsOf(user, WAITER).filter((pid) => pid !== first)).toHaveLength(1));
  expectNoteAlone(model);
  terminal.kill("SIGKILL");
  await eventually(() => expect(programsOf(user, ANY_OF_OURS)).toEqual([]));

  // Here a hook that waited would keep the command from ending.
  expect((await runToEnd(user, CLAUDE, ["-p", "Say hello."], { cwd })).stdout).toContain("Hello.");
});

/** A model that is sent a request while it thinks, and then runs a command. */
async function busyModel(office, prefix) {
  const model = await startMockModel(async (request) => {
    if (request.calls.includes("echo")) return answering(request, prefix) ?? "Heard nothing.";
    model.request = await viewOf(office.lead).send("ada", QUESTION);
    return request.run("echo working");
  });
  return model;
}

async function expectAnswered(office, model, user) {
  expect((await office.lead.getResponse(model.request.id)).response?.content).toBe("An albatross.");
  expectNoteAlone(model);
  await eventually(() => expect(programsOf(user, ANY_OF_OURS)).toEqual([]));
}

it("the real Codex, in a linked worktree, hears of a request in mid-turn and answers it", async () => {
  const office = await server.office();
  const model = await busyModel(office, "");
  const url = await forCodex(model.url, "mcp__crewfloor_desk");
  const user = await userOf(model);
  const cwd = folderInWorktree(user);
  user.write(
    join(user.home, ".codex/config.toml"),
    `model = "mock-model"\nmodel_provider = "mock"\nfeatures.plugins = false\nanalytics.enabled = false
    model_providers.mock = { name = "Mock", base_url = "${url}/v1" }
    projects."${user.project}".trust_level = "trusted"`,
  );
  await connecting(server, office, user).connect(["codex", "ada"], cwd);

  // These stand for a user's answers, in /hooks and when a tool is first called.
  const approvals = [
    "--dangerously-bypass-hook-trust",
    "-c",
    "mcp_servers.crewfloor_desk.default_tools_approval_mode=approve",
  ];
  const args = ["exec", ...approvals, "-c", "mcp_servers.crewfloor_desk.required=true", "Work."];
  await runToEnd(user, process.execPath, [adapterProgram(ADAPTERS_DIR, "codex", "codex"), ...args], { cwd });

  await expectAnswered(office, model, user);
});

it("the real Gemini, in a project that tracks its settings, hears of a request in mid-turn and answers it", async () => {
  const office = await server.office();
  const model = await busyModel(office, "mcp_crewfloor_");
  const user = await userOf(model);
  user.commit({ ".gemini/settings.json": "{}" });
  const own = { security: { auth: { selectedType: "gemini-api-key" } }, privacy: { usageStatisticsEnabled: false } };
  user.write(join(user.home, ".gemini/settings.json"), `// Mine\n${JSON.stringify(own)}`);
  await connecting(server, office, user).connect(["gemini", "ada"]);

  const env = { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" };
  const args = ["-m", "gemini-2.5-flash", "--yolo", "-p", "Work."];
  await runToEnd(user, process.execPath, [adapterProgram(ADAPTERS_DIR, "gemini"), ...args], { env });

  await expectAnswered(office, model, user);
});

it("the runner's own agents, with those settings in their directory, keep their tools and are not the connected agent", async () => {
  const SEND = { claude: "mcp__crewfloor__send_message", codex: "send_message", gemini: "mcp_crewfloor_send_message" };
  const model = await startMockModel(({ results, vendor, call }) =>
    results.length ? "Sent." : call(SEND[vendor], { to: "lead", content: "By a tool." }),
  );
  const url = await forCodex(model.url, "mcp__crewfloor");
  const [user, office] = [await userOf(model), await server.office()];
  user.env.OPENAI_BASE_URL = `${url}/v1`;
  const vendors = Object.keys(SEND);
  for (const vendor of vendors) {
    await connecting(server, office, user).connect([vendor, `my-${vendor}`]);
    await office.lead.sendMessage({ to: `my-${vendor}`, content: QUESTION });
  }
  user.write(
    join(user.home, ".codex/config.toml"),
    `features.plugins = false\nprojects."${user.project}".trust_level = "trusted"`,
  );
  // The worst case: no sandbox, the user's own home, and the project itself.
  const [primary, ...sub_agents] = vendors.map((vendor) => cliAgent(vendor));
  await runTeam(server, user, {
    office: office.slug,
    sandboxes: [
      { name: "box", isolation: "permissive", permissions: "allow", workdir: user.project, primary, sub_agents },
    ],
  });

  for (const vendor of vendors) await viewOf(office.lead).ask(vendor, "Tell lead.");

  const { data } = await office.lead.listMessages({ q: "By a tool.", order: "asc" });
  expect(data.map(({ from_handle }) => from_handle)).toEqual(vendors);
  expect(model.requests.filter(({ everything }) => everything.includes(MAIL_WAITS))).toEqual([]);
});
