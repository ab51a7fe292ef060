import { randomUUID } from "node:crypto";
import type { Environment } from "../sandbox/place";
import type { TeamAgent } from "../team/team-schema";
import type { Vendor } from "./install-adapter";
import { providerName, providerOf } from "./model-providers";

export interface Choices {
  model: string | undefined;
  sandboxed: boolean;
  /** Whether it works in a directory of the user's. */
  inPlace: boolean;
  asks: boolean;
  /** Where its copies keep their one sign-in. */
  signInFolder: string | undefined;
  /** The variables that the agent is given. */
  env: Environment;
}

/** All that differs between one ACP program and another. */
export interface Profile {
  /** Variables, any one of which signs it in. */
  keys: string[];
  /** Further variables that are passed in when the runner has them. */
  variables?: string[];
  /** The variable that names another address for the model's API, which is then allowed in place of `hosts`. */
  baseUrlVariable?: string;
  hosts: string[];
  /** What it calls by itself and works without, as `name:port`. These are refused, and no person is asked. */
  unneededHosts?: string[];
  /** A shell script that runs before it, in a sandbox only, where its home is its own. */
  prepareHome?: string;
  args?(model: string | undefined): string[];
  env?(choices: Choices): Record<string, string>;
  sessionMeta?: Record<string, unknown>;
  mode?: string;
  /** A command that makes it report a loaded session's totals, and calls no model. */
  totalsCommand?: string;
  /** The sign-in method for a key, where a session loads only once a method has been chosen. */
  keyMethod?: string;
  /** The vendor's own sign-in, and the files under HOME in which it keeps the result. */
  login?: {
    bin?: string;
    args: string[];
    credentials: string[];
    settings: string[];
    /** A shell line that makes a copy use credentials that were saved before it existed. */
    adopt?: string;
  };
}

export const MCP_SERVER_NAME = "crewfloor";

const CLAUDE_TOOLS_OFF = [
  // These reach no teammate, and a model would take them for the office's.
  ...["SendMessage", "ListAgents"],
  // These wake the model between turns, where nobody sees it and no budget counts it.
  ...["CronCreate", "ScheduleWakeup", "Monitor"],
  // Work in another worktree would not come back on the sandbox's branch.
  "EnterWorktree",
];

const claude: Profile = {
  keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"],
  baseUrlVariable: "ANTHROPIC_BASE_URL",
  hosts: ["api.anthropic.com", "console.anthropic.com", "platform.claude.com", "claude.ai"],
  env: ({ model, signInFolder }) => ({
    // Otherwise the office's tools are hidden behind a search.
    ENABLE_TOOL_SEARCH: "false",
    CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ...(model && { ANTHROPIC_MODEL: model }),
    // It keeps its credentials there, and the lock that lets one process at a time refresh them.
    ...(signInFolder && { CLAUDE_SECURESTORAGE_CONFIG_DIR: signInFolder }),
  }),
  sessionMeta: {
    claudeCode: {
      options: { disallowedTools: CLAUDE_TOOLS_OFF, allowedTools: [`mcp__${MCP_SERVER_NAME}`] },
      emitRawSDKMessages: [{ type: "result" }],
    },
  },
  // It starts in `auto`, where it never asks.
  mode: "default",
  // A loaded session's totals go on from its last orderly exit, or else from zero, so only Claude knows where they stand.
  totalsCommand: "/cost",
  login: { args: ["--cli", "auth", "login"], credentials: [".claude/.credentials.json"], settings: [".claude.json"] },
};

const CODEX_KEYS = ["CODEX_API_KEY", "OPENAI_API_KEY"];

function codexEnvironment({ model, sandboxed, asks, env }: Choices): Record<string, string> {
  const key = CODEX_KEYS.find((name) => env[name]);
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
  keys: CODEX_KEYS,
  baseUrlVariable: "OPENAI_BASE_URL",
  hosts: ["api.openai.com", "auth.openai.com", "chatgpt.com"],
  unneededHosts: ["chatgpt.com:443", "ab.chatgpt.com:443"],
  // At each start it fetches plugins from GitHub, which a person would be asked about. CODEX_CONFIG is read too late for that.
  prepareHome: `grep -qs features ~/.codex/config.toml ||
    { mkdir -p ~/.codex && printf '\\n[features]\\nplugins = false\\n' >> ~/.codex/config.toml; }`,
  env: codexEnvironment,
  login: { bin: "codex", args: ["login"], credentials: [".codex/auth.json"], settings: [] },
};

const gemini: Profile = {
  keys: ["GEMINI_API_KEY"],
  variables: ["GOOGLE_CLOUD_PROJECT"],
  baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
  hosts: [
    "generativelanguage.googleapis.com",
    "cloudcode-pa.googleapis.com",
    "oauth2.googleapis.com",
    "www.googleapis.com",
  ],
  unneededHosts: ["play.googleapis.com:443"],
  args: (model) => ["--acp", ...(model ? ["--model", model] : [])],
  // In a folder that it does not trust, it drops MCP servers without a word. A relaunch only starts it twice.
  env: () => ({ GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_CLI_NO_RELAUNCH: "true" }),
  keyMethod: "gemini-api-key",
  login: {
    args: [],
    credentials: [".gemini/oauth_creds.json", ".gemini/gemini-credentials.json"],
    settings: [".gemini/google_accounts.json", ".gemini/settings.json"],
    adopt: `[ ! -e ~/.gemini/oauth_creds.json ] || [ -e ~/.gemini/settings.json ] ||
      echo '{"security":{"auth":{"selectedType":"oauth-personal"}}}' > ~/.gemini/settings.json`,
  },
};

const OPENCODE_UNASKED = ["read", "glob", "grep", "list", "todowrite", `${MCP_SERVER_NAME}_*`];

function opencodeEnvironment({ model, sandboxed, inPlace, asks, env }: Choices): Record<string, string> {
  const provider = providerName(model) ?? "";
  const url = env[providerOf({ adapter: "opencode", model })?.baseUrlVariable ?? ""]?.replace(/\/+$/, "");
  // Anthropic's own clients add the version to this address, and opencode does not.
  const baseURL = url && provider === "anthropic" ? url.replace(/(\/v1)?$/, "/v1") : url;
  const asking = { "*": "ask", ...Object.fromEntries(OPENCODE_UNASKED.map((tool) => [tool, "allow"])) };
  const config = {
    model,
    // Otherwise it falls back on its maker's free models, and sends them the work.
    enabled_providers: [provider],
    ...(baseURL && { provider: { [provider]: { options: { baseURL } } } }),
    // What a subagent spends is left out of the session's cost, where no budget would count it.
    permission: { ...(asks && asking), task: "deny" },
    // A title costs a call to a second model, and nobody sees it.
    agent: { title: { disable: true } },
    experimental: { continue_loop_on_deny: true },
    share: "disabled",
    snapshot: false,
  };
  return {
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    // It would stop at once on finding the project's `.opencode`, which is read-only there.
    ...(sandboxed && inPlace && { OPENCODE_DISABLE_PROJECT_CONFIG: "true" }),
    OPENCODE_DISABLE_AUTOUPDATE: "true",
    OPENCODE_DISABLE_MODELS_FETCH: "true",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "true",
    // It talks to itself on a port, where with no sandbox any program on the machine could give it orders.
    OPENCODE_SERVER_PASSWORD: randomUUID(),
  };
}

const opencode: Profile = {
  // Both come with the provider of its model.
  keys: [],
  hosts: [],
  // At each start it fetches its plugin library from npm, which a person would be asked about, unless this is there.
  prepareHome: `[ -e ~/.config/opencode/package-lock.json ] || { mkdir -p ~/.config/opencode/node_modules &&
    echo '{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}' > ~/.config/opencode/package-lock.json; }`,
  args: () => ["acp"],
  env: opencodeEnvironment,
  login: { args: ["auth", "login"], credentials: [".local/share/opencode/auth.json"], settings: [] },
};

const plain: Profile = { keys: [], hosts: [] };

export const PROFILES: Record<Vendor | "acp" | "command", Profile> = {
  claude,
  codex,
  gemini,
  opencode,
  acp: plain,
  command: plain,
};

/** The variables, any one of which signs this agent in. */
export function keysOf(agent: Pick<TeamAgent, "adapter" | "model">): string[] {
  const provider = providerOf(agent);
  return provider ? [provider.key] : PROFILES[agent.adapter].keys;
}

/** How to give this agent a key, as the end of a sentence. */
export function keyAdvice(agent: Pick<TeamAgent, "adapter" | "model">): string {
  const [key] = keysOf(agent);
  return key ? `set ${key}` : 'pass its key with "env"';
}
