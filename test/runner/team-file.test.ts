import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { shellLines } from "@/lib/runner/check/run-logged";
import { loadTeam } from "@/lib/runner/load-team";
import { readTeam } from "@/lib/runner/team/read-team";
import { teamJsonSchema } from "@/lib/runner/team/team-schema";
import { scratchUser } from "./scratch";

const SAMPLE = `office: dev-team
settings: { handoff_approval: human, max_handoff_returns: 2 }
sandboxes:
  - name: 백엔드
    isolation: moderate
    read: [~/.nvm, docs]
    limits: { memory_mb: 512 }
    primary: { handle: José, adapter: claude, role: Architect }
    sub_agents:
      - { handle: lint, adapter: command, command: [sleep, 05], loop_guard: false }
`;

async function read(content, user = scratchUser()) {
  const { file, refuse, ...team } = await readTeam(user.write("crewfloor.yaml", content), user.env);
  return team;
}

async function refusal(content, step = read) {
  const error = await step(content).then(
    () => expect.unreachable("It was accepted."),
    (error) => error,
  );
  return error.message.replace(/^\S*crewfloor\.yaml/gm, "");
}

describe("reading a team file", () => {
  it("fills in the defaults, resolves paths from the file, and keeps words as written", async () => {
    const user = scratchUser();
    expect(await read(SAMPLE, user)).toEqual({
      office: "dev-team",
      settings: { handoff_approval: "human", max_handoff_returns: 2 },
      schedules: [],
      sandboxes: [
        {
          name: "백엔드",
          copies: 1,
          entry: 0,
          number: 1,
          isolation: "moderate",
          read: [join(user.home, ".nvm"), join(user.project, "docs")],
          check: [],
          write: [],
          copy: [],
          network: [],
          env: [],
          limits: { memory_mb: 512, cpu_s: 7200, turn_s: 7200, processes: 1024, disk_mb: 20_480 },
          primary: { handle: "José", adapter: "claude", role: "Architect" },
          sub_agents: [{ handle: "lint", adapter: "command", command: ["sleep", "05"], loop_guard: false }],
        },
      ],
    });
  });

  it.each(
    Object.entries({
      "Windows line ends": SAMPLE.replaceAll("\n", "\r\n"),
      "old Mac line ends": SAMPLE.replaceAll("\n", "\r"),
      "a byte-order mark": `\uFEFF${SAMPLE}`,
      "UTF-16, as PowerShell writes": Buffer.from(`\uFEFF${SAMPLE}`, "utf16le"),
      "decomposed letters, as macOS writes": SAMPLE.normalize("NFD"),
      "fields in capitals": SAMPLE.replace(/\w+:/g, (field) => field.toUpperCase()),
      "choices in capitals": SAMPLE.replace(/moderate|claude|human|false/g, (word) => word.toUpperCase()),
      "other spellings of a field": SAMPLE.replace("sub_agents", "subAgents").replace("memory_mb", "Memory-MB"),
      "a quoted number": SAMPLE.replace("512", '"512"'),
      "an empty field": SAMPLE.replace("    read:", "    network:\n    setup:\n    read:"),
      "a handle with its @": SAMPLE.replace("handle: lint", 'handle: "@lint"'),
    }),
  )("reads the same team with %s", async (_, variant) => {
    const user = scratchUser();
    expect(await read(variant, user)).toEqual(await read(SAMPLE, user));
  });

  it("shares fields through anchors, and runs a command of one line in a shell", async () => {
    const { sandboxes } = await read(`sandboxes:
  - name: a
    primary: &bot { handle: one, adapter: command, command: "cat | wc -l" }
    sub_agents:
      - { <<: *bot, handle: two }`);
    expect(sandboxes[0].sub_agents).toEqual([
      { handle: "two", adapter: "command", command: ["/bin/sh", "-c", "cat | wc -l"] },
    ]);
  });

  it("ends a check or a landing command of several lines at the first that fails", async () => {
    const script = (indent) => ["|", "false", "echo went on"].join(`\n${indent}`);
    const fields = `repo: .\n    check: ${script("      ")}\n    land:\n      command: ${script("        ")}`;
    const [{ check, land }] = (await read(SAMPLE.replace("isolation: moderate", fields))).sandboxes;
    for (const [program, ...words] of [shellLines(check), land.command]) {
      const { status, stdout } = spawnSync(program, words, { encoding: "utf8" });
      expect(status).toBe(1);
      expect(stdout).not.toMatch(/^went on/m);
    }
  });

  it("reads the example in the manual", async () => {
    const manual = readFileSync(new URL("../../docs/teams.md", import.meta.url), "utf8");
    const { sandboxes } = await read(manual.match(/```yaml\n(.*?)```/s)[1]);
    expect(sandboxes[0].sub_agents[0].command).toEqual(["/bin/sh", "-c", "npm run --silent lint 2>&1 || true"]);
  });

  it("publishes the schema that it checks against", async () => {
    const published = JSON.parse(readFileSync(new URL("../../docs/team.schema.json", import.meta.url), "utf8"));
    expect(published, 'Copy team.schema.json from the data directory after "crewfloor init".').toEqual(
      teamJsonSchema(),
    );
    const accepts = (text) => z.fromJSONSchema(published).safeParse(parse(text)).success;
    const sample = SAMPLE.replace("05", '"05"');
    expect([accepts(sample), accepts(sample.replace("moderate", "loose"))]).toEqual([true, false]);
  });
});

describe("an error in a team file names the line, the field and the remedy", () => {
  it.each([
    [
      "isolation: moderate",
      "isolaton: moderate",
      ':5: Unknown field "sandboxes[0].isolaton". Did you mean "isolation"?',
    ],
    [
      "isolation: moderate",
      "isolation: loose",
      ':5: "sandboxes[0].isolation" must be one of strict, moderate, permissive.',
    ],
    ["512", "2GB", ':7: "sandboxes[0].limits.memory_mb" must be a number.'],
    ["handle: José, ", "", ':8: "sandboxes[0].primary.handle" is required.'],
    ["handle: lint", "handle: JOSÉ", ':10: "sandboxes[0].sub_agents[0].handle" repeats "JOSÉ". Choose another.'],
    [
      "adapter: claude",
      "adapter: opencode",
      ':8: "sandboxes[0].primary.model" must name opencode\'s provider and model',
    ],
    ["handle: lint", "handle: lead", ':10: "sandboxes[0].sub_agents[0].handle" is reserved'],
    [", command: [sleep, 05]", "", ':10: "sandboxes[0].sub_agents[0].command" is required by "adapter: command".'],
    ["isolation: moderate", "network: [https://a.example]", ':5: "sandboxes[0].network[0]" must be a host such as'],
    ["isolation: moderate", "repo: .\n    workdir: .", ':6: "sandboxes[0].workdir" cannot go with "repo".'],
    ["isolation: moderate", "check: npm test", ':5: "sandboxes[0].check" needs "repo".'],
    [
      "isolation: moderate",
      "repo: .\n    check: { run: test }",
      ':6: "sandboxes[0].check" must be a shell line, or a list',
    ],
    [
      "isolation: moderate",
      "repo: .\n    land:\n      when: checks_pass",
      ':7: "sandboxes[0].land.when" cannot be checks_pass with no "check". Add one',
    ],
    [
      "moderate",
      "permissive\n    repo: .\n    check: make\n    land: { when: checks_pass }",
      ':8: "sandboxes[0].land.when" cannot be checks_pass: the agents of "백엔드" have no sandbox',
    ],
    [
      "isolation: moderate",
      "repo: .\n    land: { review_by: codex }",
      ':6: "sandboxes[0].land.review_by" names "codex", which is no agent of this file. Choose from: José, lint.',
    ],
    [
      "isolation: moderate",
      'repo: .\n    land: { protect: ["*.{sql,sh}"] }',
      ':6: "sandboxes[0].land.protect[0]" must be a path in the repository',
    ],
    [
      "isolation: moderate",
      "repo: .\n    land:\n      protect: .github/**, *.sql",
      ':7: "sandboxes[0].land.protect[0]" must be one path. Write several as a list',
    ],
    ["isolation: moderate", 'repo: .\n    land: { command: "" }', ':6: "sandboxes[0].land.command" must not be empty'],
    [
      "isolation: moderate",
      "repo: .\n    check:\n      - make\n      - ! grep -r TODO src",
      ':8: YAML drops a "!" that opens a value. Put the value in quotes.',
    ],
    ["[sleep, 05]", "[!test, a]", ':10: YAML drops a "!" that opens a value.'],
    ["isolation: moderate", "isolation: strict\n    Isolation: permissive", ':6: "isolation" is given twice.'],
    ["    isolation", "\tisolation", ":5: Tabs are not allowed as indentation. Indent with spaces, not tabs."],
    [
      "handle: lint",
      "handle: @lint",
      ":10: Plain value cannot start with reserved character @. Put the value in quotes.",
    ],
    [
      "isolation: moderate",
      "network: [*.example.com]",
      ':5: "*.example.com" names no anchor. If it is a value, put it in quotes.',
    ],
    ["isolation: moderate", "isolation:\u00a0moderate", "The line holds a no-break or other unusual space"],
    ["moderate", "ｍｏｄｅｒａｔｅ", "The line holds full-width characters"],
    ["office:", "```yaml\noffice:", "Remove the ``` lines."],
    ["sandboxes:", "---\nsandboxes:", ":3: A second document starts here."],
  ])("for %j written as %j", async (right, wrong, message) => {
    expect(await refusal(SAMPLE.replace(right, wrong))).toContain(message);
  });

  it("for a file in a legacy encoding, whose names would be misread", async () => {
    expect(await refusal(Buffer.from(SAMPLE.replace("백엔드", "api"), "latin1"))).toBe(
      ":8: This is not UTF-8. Save the file as UTF-8.",
    );
  });

  it("for an empty file", async () => {
    expect(await refusal("# nothing yet\n")).toContain('Run "crewfloor init"');
  });

  it("for Codex with permissions that it would never ask for", async () => {
    const team = SAMPLE.replace("claude", "codex").replace("isolation: moderate", "permissions: ask");
    expect(await refusal(team)).toMatch(/^:8: .* cannot be codex with "permissions: ask": its own sandbox cannot run/);
  });

  it("for a repository in which no job could land", async () => {
    const user = scratchUser();
    user.commit({ "app.txt": "" });
    user.git("tag", "v1");
    const load = (base, land) => {
      const team = `sandboxes:\n  - name: a\n    repo: .\n    base: ${base}\n    land: ${land}
    isolation: permissive\n    primary: { handle: a, adapter: command, command: cat }`;
      return loadTeam({ file: user.writeTeam(team), dataDir: user.dataDir, env: user.env });
    };
    await expect(load("v1", "{}")).rejects.toThrow(':4: "sandboxes[0].base" must be a branch of');
    await expect(load("main", "{ push: origin }")).rejects.toThrow(
      /:5: .*push" must be a remote .* "git remote add origin/,
    );
    await expect(load("main", "{}")).rejects.toThrow(/:5: .*land" commits in your name.*git config --global user.name/);
    await expect(load("v1", "")).resolves.toBeDefined();
  });

  it("for everything that the machine lacks, all at once", async () => {
    const user = scratchUser({ GOOGLE_GEMINI_BASE_URL: "localhost:9" });
    user.commit({ "src/a.txt": "a" });
    const load = (content) => loadTeam({ file: user.writeTeam(content), dataDir: user.dataDir, env: user.env });
    const message = await refusal(
      `sandboxes:
  - { name: a, repo: src, primary: { handle: a, adapter: gemini } }
  - { name: b, repo: ., base: trunk, primary: { handle: b, adapter: claude } }
  - { name: c, workdir: gone, read: [~/.crewfloor], primary: { handle: c, adapter: claude } }`,
      load,
    );
    expect(message.split("\n")).toEqual([
      expect.stringContaining(':2: "sandboxes[0].repo" must be the top of a git repository'),
      expect.stringContaining(
        ':2: "sandboxes[0].primary.adapter" reads GOOGLE_GEMINI_BASE_URL, which must be an address',
      ),
      expect.stringContaining(':3: "sandboxes[1].base" must be a branch, tag or commit'),
      expect.stringContaining(':4: "sandboxes[2].workdir" must be a directory'),
      expect.stringContaining(':4: "sandboxes[2].read" is the data directory'),
    ]);
  });

  it("for a path inside the data directory, even through a link", async () => {
    const user = scratchUser();
    symlinkSync(user.write(join(user.dataDir, "admin.token"), "secret"), join(user.project, "link"));
    const load = (content) => loadTeam({ file: user.writeTeam(content), dataDir: user.dataDir, env: user.env });
    const primary = "primary: { handle: a, adapter: command, command: cat }";
    for (const path of ["~/.crewfloor/admin.token", "link"]) {
      expect(await refusal(`sandboxes: [{ name: a, read: [${path}], ${primary} }]`, load)).toContain(
        '"sandboxes[0].read" is the data directory or lies in it',
      );
    }
  });
});
