import { stringify } from "yaml";
import type { Vendor } from "../adapters/install-adapter";

export interface Starter {
  office: string;
  vendors: Vendor[];
  /** The repository, as a path from the file. Nothing where there is none. */
  repo: string | undefined;
  /** Where an editor finds the JSON Schema. */
  schema: string;
}

const ROLES: Record<Vendor, string[]> = {
  claude: ["role: Writes and refactors code", "capabilities: [coding, refactoring]"],
  codex: ["role: Runs commands and tests", "capabilities: [shell, testing]"],
  gemini: ["role: Reads logs and plans the work", "capabilities: [analysis, architecture]"],
};

const PLACEHOLDER = [
  "# No agent CLI was found, so this one only counts the words of its prompt. For a real one, set",
  '# "adapter" to claude, codex or gemini, remove "command", and run "crewfloor init --install".',
  "handle: counter",
  "adapter: command",
  "command: [wc, -w]",
];

const OPTIONS = [
  "isolation: strict # its own files only. moderate: also reads the others' work. permissive: no sandbox",
  "# setup: npm ci # run once, inside the sandbox",
  "# network: [packages.example.com] # hosts beyond this server and the model's provider",
  "# env: [GITHUB_TOKEN] # the only variables passed in, beyond the model's key",
  "# read: [~/.nvm] # further paths; write: likewise",
  "# limits: { memory_mb: 4096, cpu_s: 7200, turn_s: 7200 }",
  "# permissions: ask # a person decides each permission request",
];

function scalar(text: string): string {
  return stringify(text, { lineWidth: 0, blockQuote: false }).trim();
}

function sandbox(name: string, agent: string[], { repo }: Starter, first: boolean): string {
  const files = repo
    ? `repo: ${scalar(repo)} # it works in a clone, and its work comes back as the branch crewfloor/${name}`
    : "# repo: . # once this is a git repository with a commit; until then it works in an empty directory";
  const fields = [files, ...(first ? OPTIONS : []), "primary:", ...agent.map((line) => `  ${line}`)];
  return [`  - name: ${name}`, ...fields.map((line) => `    ${line}`)].join("\n");
}

/** The text of a first team file: a sandbox for each agent CLI. */
export function starterTeam(starter: Starter): string {
  const { office, vendors, schema } = starter;
  const sandboxes = vendors.map((vendor, i) =>
    sandbox(vendor, [`handle: ${vendor}`, `adapter: ${vendor}`, ...ROLES[vendor]], starter, i === 0),
  );
  return `# yaml-language-server: $schema=${schema}
# A Crewfloor team. Start it with "crewfloor up"; check it with "crewfloor doctor".
office: ${scalar(office)} # created if it is missing

settings:
  default_agent: ${vendors[0] ?? "counter"} # gets what you type with no @handle

sandboxes:
${sandboxes.join("\n\n") || sandbox("counter", PLACEHOLDER, starter, true)}
`;
}
