import type { Environment } from "../sandbox/place";
import type { Vendor } from "./install-adapter";

export interface Choices {
  model: string | undefined;
  sandboxed: boolean;
  asks: boolean;
  /** The variables that the agent is given. */
  env: Environment;
}

/** All that differs between one ACP program and another. */
export interface Profile {
  /** Variables that are passed in when the runner has them. */
  variables: string[];
  /** The variable that names another address for the model's API, which is then allowed in place of `hosts`. */
  baseUrlVariable?: string;
  hosts: string[];
  args?(model: string | undefined): string[];
  env?(choices: Choices): Record<string, string>;
  sessionMeta?: Record<string, unknown>;
  mode?: string;
  /** The vendor's own sign-in, and the files under HOME in which it keeps the result. */
  login?: { bin?: string; args: string[]; files: string[] };
}

export const MCP_SERVER_NAME = "crewfloor";

const claude: Profile = {
  variables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "CLAUDE_CODE_OAUTH_TOKEN"],
  baseUrlVariable: "ANTHROPIC_BASE_URL",
  hosts: ["api.anthropic.com", "console.anthropic.com", "platform.claude.com", "claude.ai"],
  env: ({ model }) => ({
    // Otherwise the office's tools are hidden behind a search.
    ENABLE_TOOL_SEARCH: "false",
    CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ...(model && { ANTHROPIC_MODEL: model }),
  }),
  // Its own messaging tools reach no teammate, and a model would take them for the office's.
  sessionMeta: {
    claudeCode: {
      options: { disallowedTools: ["SendMessage", "ListAgents"], allowedTools: [`mcp__${MCP_SERVER_NAME}`] },
    },
  },
  // It starts in `auto`, where it never asks.
  mode: "default",
  login: { args: ["--cli", "auth", "login"], files: [".claude/.credentials.json", ".claude.json"] },
};

function codexEnvironment({ model, sandboxed, asks, env }: Choices): Record<string, string> {
  const key = ["CODEX_API_KEY", "OPENAI_API_KEY"].find((name) => env[name]);
  const gateway = { name: "Gateway", base_url: env.OPENAI_BASE_URL, wire_api: "responses", env_key: key };
  const provider = env.OPENAI_BASE_URL ? { model_provider: "gateway", model_providers: { gateway } } : {};
  const ownSandbox = asks ? "read-only" : "workspace-write";
  return {
    NO_BROWSER: "1",
    // Its own sandbox cannot nest in ours, so it is switched off there and only there.
    INITIAL_AGENT_MODE: sandboxed ? "agent-full-access" : ownSandbox,
    CODEX_CONFIG: JSON.stringify({ model, ...provider }),
    ...(env.OPENAI_BASE_URL && { MODEL_PROVIDER: "gateway" }),
    ...(key && { DEFAULT_AUTH_REQUEST: JSON.stringify({ methodId: "api-key" }) }),
  };
}

const codex: Profile = {
  variables: ["CODEX_API_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL"],
  baseUrlVariable: "OPENAI_BASE_URL",
  hosts: ["api.openai.com", "auth.openai.com", "chatgpt.com"],
  env: codexEnvironment,
  login: { bin: "codex", args: ["login"], files: [".codex/auth.json"] },
};

const gemini: Profile = {
  variables: ["GEMINI_API_KEY", "GOOGLE_CLOUD_PROJECT", "GOOGLE_GEMINI_BASE_URL"],
  baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
  hosts: [
    "generativelanguage.googleapis.com",
    "cloudcode-pa.googleapis.com",
    "oauth2.googleapis.com",
    "www.googleapis.com",
  ],
  args: (model) => ["--acp", ...(model ? ["--model", model] : [])],
  // In a folder that it does not trust, it drops MCP servers without a word. A relaunch only starts it twice.
  env: () => ({ GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" }),
  login: {
    args: [],
    files: ["oauth_creds", "google_accounts", "gemini-credentials", "settings"].map((name) => `.gemini/${name}.json`),
  },
};

const plain: Profile = { variables: [], hosts: [] };

export const PROFILES: Record<Vendor | "acp" | "command", Profile> = {
  claude,
  codex,
  gemini,
  acp: plain,
  command: plain,
};
