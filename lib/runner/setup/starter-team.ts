import { stringify } from "yaml";
import { DEFAULT_SETTINGS } from "@/lib/contract";
import type { Vendor } from "../adapters/install-adapter";
import { keysOf } from "../adapters/profiles";
import type { SandboxNeeds } from "./toolchains/find-needs";

export interface Repository {
  /** From the file. */
  path: string;
  base: string;
  needs: SandboxNeeds;
}

export interface Starter {
  office: string;
  vendors: Vendor[];
  repository: Repository | undefined;
  /** Where an editor finds the JSON Schema. */
  schema: string;
}

const OPENCODE_MODEL = "opencode/claude-sonnet-4-5";

/** The variables that sign in the agent that a first team file has for a CLI. */
export function starterKeys(adapter: Vendor): string[] {
  return keysOf({ adapter, model: OPENCODE_MODEL });
}

const ROLES: Record<Vendor, string[]> = {
  claude: ["role: Writes and refactors code", "capabilities: [coding, refactoring]"],
  codex: ["role: Runs commands and tests", "capabilities: [coding, shell, testing]"],
  gemini: ["role: Reads logs and plans the work", "capabilities: [analysis, architecture]"],
  opencode: [
    `model: ${OPENCODE_MODEL} # provider/model, such as anthropic/claude-sonnet-4-5`,
    "role: Writes and reviews code",
    "capabilities: [coding, review]",
  ],
};

const PLACEHOLDER = [
  "# No agent CLI was found, so this one only counts the words of its prompt. For a real one, set",
  '# "adapter" to claude, codex, gemini or opencode, remove "command", and run "crewfloor init --install".',
  "handle: counter",
  "adapter: command",
  "capabilities: [counting]",
  "command: [wc, -w]",
];

/** The fields that a repository may need. One that it does not is shown as an example, which works as it stands. */
const NEEDED = [
  { field: "setup", about: "installs packages, inside the sandbox", example: "echo ready" },
  { field: "check", about: "must pass before a job can land", example: "git diff --check origin/base" },
  { field: "network", about: "hosts beyond this server and the model's provider", example: "[packages.example.com]" },
  { field: "read", about: "further paths that it may read; write: likewise", example: "[~/datasets]" },
  { field: "env", about: "the only variables passed in, beyond the model's key", example: "[GITHUB_TOKEN]" },
] as const;

const ISOLATION =
  "isolation: strict # its own files only. moderate: also reads the others' work. permissive: no sandbox";

const OPTIONS = [
  "# copies: 3 # runs it three times, on one sign-in; a job for any:<capability> goes to one that is free",
  "# limits: { memory_mb: 4096, cpu_s: 7200, turn_s: 7200, processes: 1024, disk_mb: 20480 }",
  "# permissions: ask # a person decides each permission request",
];

function scalar(text: string): string {
  return stringify(text, { lineWidth: 0, blockQuote: false }).trim();
}

function neededFields(needs: SandboxNeeds | undefined, withExamples: boolean): string[] {
  return NEEDED.flatMap(({ field, about, example }) => {
    const values = needs?.[field] ?? [];
    if (field === "check" && !needs) return [];
    if (field === "check" && values.length === 1) return `check: ${scalar(values.join(""))} # ${about}`;
    if (values.length === 0) return withExamples ? `# ${field}: ${example} # ${about}` : [];
    if (field !== "setup") return [`${field}: # ${about}`, ...values.map((value) => `  - ${scalar(value)}`)];
    if (values.length === 1) return `setup: ${scalar(values.join(""))} # ${about}`;
    return [`setup: |- # ${about}`, ...values.map((step, i) => `  ${step}${i < values.length - 1 ? " &&" : ""}`)];
  });
}

function sandbox(name: string, agent: string[], { repository }: Starter, first: boolean): string {
  const files = repository
    ? [
        `repo: ${scalar(repository.path)} # it works in a clone, and its work comes back as branches`,
        `base: ${scalar(repository.base)} # what its work starts from`,
      ]
    : ["# repo: . # once this is a git repository with a commit; until then it works in an empty directory"];
  const needed = neededFields(repository?.needs, first);
  const options = first ? [ISOLATION, ...needed, ...OPTIONS] : needed;
  const fields = [...files, ...options, "primary:", ...agent.map((line) => `  ${line}`)];
  return [`  - name: ${name}`, ...fields.map((line) => `    ${line}`)].join("\n");
}

/** The text of a first team file: a sandbox for each agent CLI. */
export function starterTeam(starter: Starter): string {
  const { office, vendors, schema } = starter;
  const sandboxes = vendors.map((vendor, i) =>
    sandbox(vendor, [`handle: ${vendor}`, `adapter: ${vendor}`, ...ROLES[vendor]], starter, i === 0),
  );
  const notes = (starter.repository?.needs.notes ?? []).map((note) => `# Note: ${note}\n`).join("");
  return `# yaml-language-server: $schema=${schema}
# A Crewfloor team. Start it with "crewfloor up"; check it with "crewfloor doctor".
${notes}office: ${scalar(office)} # created if it is missing

settings:
  default_agent: ${vendors[0] ?? "counter"} # gets what you type with no @handle
  daily_cost_budget_usd: ${DEFAULT_SETTINGS.daily_cost_budget_usd} # for the whole office; past it no turn starts until midnight UTC

sandboxes:
${sandboxes.join("\n\n") || sandbox("counter", PLACEHOLDER, starter, true)}
`;
}
