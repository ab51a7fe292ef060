import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { useTestServer } from "@/test/harness";
import { scriptedAgent } from "./bench";
import { cliAgent, startMockModel } from "./mock-model";
import { scratchUser } from "./scratch";
import { officeWith, runTeam, viewOf } from "./team-run";

const server = useTestServer();

async function conversation(lead) {
  const { data } = await lead.listMessages({ order: "asc" });
  return data.map(({ from_handle, to_handle, content }) => [from_handle, to_handle, content]);
}

describe("agents delegate with no human step", () => {
  it("a mock agent asks the real Codex to echo, and receives what the command printed", async () => {
    const model = await startMockModel(
      ({ prompt, results, run }) => results.at(-1) ?? run(prompt.match(/echo '\w+'/)[0]),
    );
    const mock = scriptedAgent(
      "mock",
      `return answers.length ? "Codex said: " + answers[0] : "@codex echo '" + task.match(/'(.*)'/)[1] + "'"`,
    );
    const sandboxes = [
      { name: "mock", primary: mock },
      { name: "shell", primary: cliAgent("codex") },
    ];
    const { ask, lead, turns } = await officeWith(server, sandboxes, { user: scratchUser(model.env) });

    await ask("mock", "Delegate a task to codex to echo 'HELO'");

    expect(await conversation(lead)).toEqual([
      ["lead", "mock", "Delegate a task to codex to echo 'HELO'"],
      ["mock", "codex", "echo 'HELO'"],
      ["codex", "mock", "HELO"],
      ["mock", "lead", "Codex said: HELO"],
    ]);
    const [turn] = await turns("codex");
    expect(turn.activity).toContainEqual(
      expect.objectContaining({ kind: "tool", text: expect.stringContaining("echo") }),
    );
  });

  it("gemini, codex and claude find and fix a real crash, and the lead gets one answer and a branch", async () => {
    const script = {
      gemini({ prompt }) {
        if (prompt.includes("Refactoring complete")) return "The bug has been fixed by Claude.";
        const [, file] = prompt.match(/TypeError.*?\/(src\/\w+\.js):\d+/s) ?? [];
        return file
          ? `@claude The bug is a missing null check in ${file}. Please refactor it.`
          : "@codex Run 'npm run start' and capture the stack trace.";
      },
      codex: ({ prompt, results, run }) => results.at(-1) ?? run(prompt.match(/Run '(.*?)'/)[1]),
      claude({ prompt, results, call }) {
        const file_path = prompt.match(/check in (\S+\.js)/)[1];
        const edit = { file_path, old_string: "config.user.name", new_string: 'config.user?.name ?? "guest"' };
        return [call("Read", { file_path }), call("Edit", edit), "Refactoring complete."][results.length];
      },
    };
    const model = await startMockModel((request) => script[request.vendor](request));
    const user = scratchUser(model.env);
    const source = 'const config = { user: null };\nconsole.log("Hello, " + (config.user.name));\n';
    const head = user.commit({ "package.json": '{ "scripts": { "start": "node src/app.js" } }', "src/app.js": source });
    const sandboxes = ["gemini", "codex", "claude"].map((name) => ({ name, repo: ".", primary: cliAgent(name) }));
    const { ask, lead } = await officeWith(server, sandboxes, { user });

    await ask("gemini", "We have a crash on startup. Please investigate and fix.");

    expect(await conversation(lead)).toEqual([
      ["lead", "gemini", "We have a crash on startup. Please investigate and fix."],
      ["gemini", "codex", "Run 'npm run start' and capture the stack trace."],
      ["codex", "gemini", expect.stringContaining("TypeError: Cannot read properties of null (reading 'name')")],
      ["gemini", "claude", "The bug is a missing null check in src/app.js. Please refactor it."],
      ["claude", "gemini", "Refactoring complete."],
      ["gemini", "lead", "The bug has been fixed by Claude."],
    ]);
    expect(user.git("branch", "--format=%(refname:short)")).toBe("crewfloor/claude\nmain");
    expect(user.git("diff", "--name-only", head, "crewfloor/claude")).toBe("src/app.js");
    expect(readFileSync(join(user.project, "src/app.js"), "utf8")).toBe(source);
    user.git("switch", "crewfloor/claude");
    expect(execFileSync(process.execPath, ["src/app.js"], { cwd: user.project, encoding: "utf8" })).toBe(
      "Hello, guest\n",
    );
  });

  it("two members each run their own team file against one server, and their agents delegate to each other", async () => {
    const office = await server.office();
    const join = async (name, own, other) => {
      const member = await office.member(name, "member");
      const body = `
        if (answers.length) return "${own} heard: " + answers[0];
        return task === "Whose are you?" ? sh("cat owner.txt") : "@${other} Whose are you?";`;
      const user = scratchUser();
      user.commit({ "owner.txt": `I work for ${name}.` });
      const sandboxes = [{ name, repo: ".", primary: scriptedAgent(own, body) }];
      await runTeam(server, user, { sandboxes }, { token: member.token });
      return member;
    };
    const [ana, ben] = [await join("ana", "backend", "frontend"), await join("ben", "frontend", "backend")];

    const answers = await Promise.all([
      viewOf(ana).ask("backend", "Ask around."),
      viewOf(ben).ask("frontend", "Ask around."),
    ]);

    expect(answers).toEqual(["backend heard: I work for ben.", "frontend heard: I work for ana."]);
    expect((await office.lead.getAgent("backend")).owner_id).toBe(ana.id);
    expect((await office.lead.getAgent("frontend")).owner_id).toBe(ben.id);
  });
});
