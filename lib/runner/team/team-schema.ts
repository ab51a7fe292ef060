import { posix } from "node:path";
import { z } from "zod";
import {
  AgentProfile,
  Handle,
  Isolation,
  LIMITS,
  Note,
  Path,
  SandboxName,
  SettingsPatch,
  Subscriptions,
  Title,
} from "@/lib/contract";
import { VENDORS } from "../adapters/install-adapter";
import { TeamSchedule } from "./team-schedules";

const FilePath = Path.regex(/\S/, { error: "must not be empty" });

const PathInRepository = FilePath.overwrite((path) => posix.normalize(path).replace(/\/$/, "")).refine(
  (path) => !/^(\/|~\/|\.\.?(\/|$)|$)|(^|\/)\.git(\/|$)|\n/i.test(path),
  { error: "must be a file or folder inside the repository, from its top, such as .env" },
);

const Host = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^(?:localhost|(?:\*\.)?[a-z0-9_-]+(?:\.[a-z0-9_-]+)+)(?::\d{1,5})?$/, {
    error: "must be a host such as api.example.com, *.example.com or 127.0.0.1:5432, with no https:// and no path",
  });

const Variable = z.string().regex(/^[A-Za-z_]\w*(?:=[\s\S]*)?$/, {
  error: "must be a variable's name, such as GITHUB_TOKEN, or NAME=value",
});

const ShellLine = z.string().regex(/\S/, { error: "must not be empty" });

const Program = z.union([z.array(z.string()).min(1), z.string()], {
  error: "must be a list of words, or one line for a shell",
});

const PathPattern = FilePath.refine((pattern) => !/^[!~]|\{.*,.*\}|(^|\/)\.\.(\/|$)|\n|^\.?\/*$/.test(pattern), {
  error: 'must be a path in the repository, such as ".github/**" or "*.sql". "!" and "{a,b}" are not read: list each',
}).refine((pattern) => !/^[^{]*,/.test(pattern), {
  error: 'must be one path. Write several as a list, and a comma in a name as "?"',
});

/** A shell judges a script by its last line alone, so one of several lines would pass although an earlier line failed. */
function endingAtFailure(script: string): string {
  return script.trim().includes("\n") ? `set -e\n${script}` : script;
}

/** The file's reader has put a command that was not a list behind `sh -c` by now, unless it is empty. */
const LandCommand = Program.refine((command) => command.length > 0, { error: "must not be empty" }).transform(
  (command) => {
    const words = [command].flat();
    return words[0] === "/bin/sh" && words[1] === "-c"
      ? words.map((word, i) => (i === 2 ? endingAtFailure(word) : word))
      : words;
  },
);

const Land = z.strictObject({
  when: z
    .enum(["approved", "checks_pass"])
    .default("approved")
    .describe("`checks_pass` lands a job without a person, once `check` and `review_by` have passed it."),
  review_by: Handle.optional().describe("An agent of this file, which reviews a job before a person is asked."),
  protect: z
    .array(PathPattern)
    .max(500)
    .default([])
    .describe("A change to these paths, or to the team file, always needs a person."),
  push: Title.regex(/^[^-\s][^\s:]*$/, { error: "must be the name of a remote, such as origin" })
    .optional()
    .describe("A remote. The base is fetched from it, and a job lands by a push to it."),
  command: LandCommand.optional().describe("Runs as you, in `repo`, for each job, in place of a merge."),
});

// A timer cannot be set further ahead than 24 days.
const Duration = z.number().positive().max(2_000_000).nullable();

export const TeamAgent = z.strictObject({
  handle: Handle,
  adapter: z.enum([...VENDORS, "acp", "command"]).describe("`acp` and `command` run the program given as `command`."),
  command: Program.optional().describe(
    "A program and its arguments, or one line for `sh -c`. It starts in the working directory.",
  ),
  input: z.enum(["text", "json"]).optional().describe("What a `command` reads: the prompt, or the turn as JSON."),
  session: z.enum(["keep", "fresh"]).optional().describe("`fresh` starts a new conversation for each turn."),
  model: Title.optional().describe(
    "Without it `claude`, `codex` and `gemini` choose. `opencode` needs one, as `provider/model`.",
  ),
  ...AgentProfile.shape,
  topics: Subscriptions.shape.topics.optional().describe("The topics that it receives, such as ci.*.failed."),
});
export type TeamAgent = z.infer<typeof TeamAgent>;

export const MOST_COPIES = 50;

export const SandboxEntry = z.strictObject({
  name: SandboxName,
  copies: z
    .int()
    .min(1)
    .max(MOST_COPIES)
    .default(1)
    .describe("Runs it and its agents so many times, on one sign-in: claude, claude-2, claude-3."),
  isolation: Isolation.default("strict").describe(
    "strict: its own files only. moderate: also reads other sandboxes' work. permissive: no OS sandbox.",
  ),
  repo: FilePath.optional().describe(
    "A local git repository. Each agent works in a clone, and each job gets a branch.",
  ),
  base: Title.optional().describe(
    "The branch, tag or commit of `repo` that jobs start from. By default, what is checked out at start.",
  ),
  workdir: FilePath.optional().describe("A directory to work in, in place."),
  setup: z.string().optional().describe("A shell command, run inside the sandbox once and when a lockfile changes."),
  copy: z
    .array(PathInRepository)
    .default([])
    .describe("Untracked files or folders of `repo`, such as .env, to put in each working directory. Never committed."),
  check: z
    .union([z.array(ShellLine), ShellLine], { error: "must be a shell line, or a list of them" })
    .default([])
    .transform((lines) => [lines].flat().map(endingAtFailure))
    .describe("Shell lines that must pass, in a sandbox of their own, on a job merged with the base."),
  land: Land.optional().describe("How a job becomes a commit on `base`."),
  read: z.array(FilePath).default([]).describe("Further paths that it may read."),
  write: z.array(FilePath).default([]).describe("Further paths that it may write."),
  network: z.array(Host).default([]).describe("Hosts beyond the server and the adapter's model provider."),
  env: z.array(Variable).default([]).describe("The only variables passed in, beyond the adapter's own."),
  limits: z
    .strictObject({
      memory_mb: z.number().positive().nullable().default(4096),
      cpu_s: Duration.default(7200),
      turn_s: Duration.default(7200),
      processes: z.int().positive().nullable().default(1024),
      disk_mb: z.number().positive().nullable().default(20_480),
    })
    .prefault({})
    .describe("For each agent and turn. Passing one ends the turn for good. `null` lifts a limit."),
  permissions: z
    .enum(["allow", "ask"])
    .optional()
    .describe("Whether a person decides a CLI's permission requests. By default `ask` if permissive, else `allow`."),
  primary: TeamAgent,
  sub_agents: z.array(TeamAgent).max(200).default([]),
});
export type SandboxEntry = z.infer<typeof SandboxEntry>;

/** One copy of an entry of the file, under its own names. */
export interface TeamSandbox extends SandboxEntry {
  /** The entry's index in the file. */
  entry: number;
  /** Which copy it is, from 1. */
  number: number;
}

export const TeamFile = z
  .strictObject({
    office: Title.optional().describe("The office's slug or name. It is created if it is missing."),
    settings: SettingsPatch.default({}),
    rules: Note.optional().describe("What every agent of the office is told. Only an admin changes them."),
    sandboxes: z.array(SandboxEntry).min(1).max(LIMITS.page),
    schedules: z.array(TeamSchedule).max(LIMITS.schedules).default([]).describe("Jobs and messages at set times."),
  })
  .meta({ title: "Crewfloor team file" });
export type TeamFile = z.infer<typeof TeamFile>;

export function teamJsonSchema(): object {
  return z.toJSONSchema(TeamFile, { io: "input", target: "draft-7" });
}

export function agentsOf(sandbox: SandboxEntry): TeamAgent[] {
  return [sandbox.primary, ...sandbox.sub_agents];
}

export function asksPermission(sandbox: SandboxEntry): boolean {
  return (sandbox.permissions ?? (sandbox.isolation === "permissive" ? "ask" : "allow")) === "ask";
}
