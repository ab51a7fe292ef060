import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { packageRoot } from "@/lib/runtime/package-root";
import { type Cli, RUNNER_VARIABLE } from "./clis";
import { ignorePattern, isShared, type Project } from "./project";
import { withText } from "./settings/edit-file";
import { type Entry, type Fields, HOOK_PROGRAM, MCP_PROGRAM, nameTaken } from "./settings/entries";
import { parseToml } from "./settings/line-formats";
import { shellLine } from "./shell-line";

export interface Wanted {
  file: string;
  entries: Entry[];
  /** The project's own file, where that is shared and so this one takes its place. */
  insteadOf?: string;
}

/** What a woken Claude Code needs in order to read and answer with nobody there. It asks before the other tools. */
const ALLOWED_TOOLS = ["briefing", "check_inbox", "read_more", "reply"];

const HOOK_TIMEOUT_S = 10;
/** Close to the longest that a timer can run, which is 24 days. */
const WAIT_TIMEOUT_S = 2_000_000;

function program(name: string, ...args: string[]): { command: string; args: string[] } {
  return { command: process.execPath, args: [join(packageRoot(), "dist", name), ...args] };
}

function hook(event: string, fields: Fields): Entry {
  return { kind: "hook", event, value: { type: "command", ...fields } };
}

/**
 * Entries hold this machine's paths, so they stay out of all that git would commit: the project's file is ignored from
 * now on or, if it is shared, the account's takes its place. There they do nothing outside a connected project.
 */
function inProject(project: Project, top: string, file: string, accountFile: string, entries: Entry[]): Wanted[] {
  if (isShared(project, top, file)) return [{ file: accountFile, entries, insteadOf: file }];
  const ignore: Entry = { kind: "ignore", value: ignorePattern(top, file) };
  return [...(project.excludeFile ? [{ file: project.excludeFile, entries: [ignore] }] : []), { file, entries }];
}

/** Claude Code keeps a repository's private settings with its main checkout, for all its worktrees. */
function claude(project: Project): Wanted[] {
  const { mainCheckout: top } = project;
  const moved = process.env.CLAUDE_CONFIG_DIR;
  const accountFile = resolve(moved || join(homedir(), ".claude"), "settings.json");
  const tell = { ...program(HOOK_PROGRAM, "claude", "tell"), timeout: HOOK_TIMEOUT_S };
  const wait = {
    ...program(HOOK_PROGRAM, "claude", "wait"),
    timeout: WAIT_TIMEOUT_S,
    asyncRewake: true,
    rewakeMessage: "A note from your Crewfloor hook:",
    rewakeSummary: "Crewfloor mail",
  };
  const server = { type: "stdio", ...program(MCP_PROGRAM, "claude") };
  return [
    ...inProject(project, top, join(top, ".claude", "settings.local.json"), accountFile, [
      ...["PostToolUse", "PostToolUseFailure"].map((event) => hook(event, tell)),
      ...["SessionStart", "Stop", "StopFailure"].map((event) => hook(event, wait)),
      ...ALLOWED_TOOLS.map(
        (tool): Entry => ({ kind: "rule", path: ["permissions", "allow"], value: `mcp__crewfloor__${tool}` }),
      ),
    ]),
    {
      file: resolve(moved || homedir(), ".claude.json"),
      entries: [{ kind: "server", path: ["projects", top, "mcpServers", "crewfloor"], value: server }],
    },
  ];
}

/** Codex reads a worktree's own configuration, but the hooks of the main checkout. */
function codex(project: Project): Wanted[] {
  const account = resolve(process.env.CODEX_HOME || join(homedir(), ".codex"));
  const placed = (top: string, name: string, entry: Entry): Wanted[] =>
    inProject(project, top, join(top, ".codex", name), join(account, name), [entry]);
  // With a server that was added by hand as well, it would be two agents at once.
  for (const folder of [account, join(project.root, ".codex")]) {
    withText(join(folder, "config.toml"), (text) => {
      if (parseToml(text).servers.crewfloor) throw nameTaken("crewfloor");
    });
  }
  // It passes on only the variables that are named.
  const server = { ...program(MCP_PROGRAM, "codex"), env_vars: [RUNNER_VARIABLE, "NODE_EXTRA_CA_CERTS"] };
  const tell = { command: shellLine(program(HOOK_PROGRAM, "codex", "tell")), timeout: HOOK_TIMEOUT_S };
  return [
    // It merges servers of one name field by field, which would break the "crewfloor" that the runner gives its agents.
    ...placed(project.root, "config.toml", { kind: "server", path: ["mcp_servers", "crewfloor_desk"], value: server }),
    ...placed(project.mainCheckout, "hooks.json", hook("PostToolUse", tell)),
  ];
}

/** Gemini reads only the settings of the very folder in which it starts. */
function gemini(project: Project): Wanted[] {
  const settings = (folder: string): string => resolve(folder, ".gemini", "settings.json");
  const command = shellLine(program(HOOK_PROGRAM, "gemini", "tell"));
  const entries: Entry[] = [
    { kind: "server", path: ["mcpServers", "crewfloor"], value: program(MCP_PROGRAM, "gemini") },
    hook("AfterTool", { name: "crewfloor", command, timeout: HOOK_TIMEOUT_S * 1000 }),
  ];
  const accountFile = settings(process.env.GEMINI_CLI_HOME || homedir());
  return [...new Set([project.root, project.here])].flatMap((folder) =>
    inProject(project, project.root, settings(folder), accountFile, entries),
  );
}

export const WANTED_SETTINGS: Record<Cli, (project: Project) => Wanted[]> = { claude, codex, gemini };
