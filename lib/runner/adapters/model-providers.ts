import { type Environment, hostAndPort } from "../sandbox/place";
import type { TeamAgent, TeamSandbox } from "../team/team-schema";

interface Provider {
  key: string;
  host: string;
  /** The variable that names another address for its API, which is then allowed in place of `host`. */
  baseUrlVariable?: string;
}

/** By opencode's names. Any other provider gets its key from `env` and its host from `network`. */
const PROVIDERS: ReadonlyMap<string, Provider> = new Map([
  ["opencode", { key: "OPENCODE_API_KEY", host: "opencode.ai" }],
  ["anthropic", { key: "ANTHROPIC_API_KEY", host: "api.anthropic.com", baseUrlVariable: "ANTHROPIC_BASE_URL" }],
  ["openai", { key: "OPENAI_API_KEY", host: "api.openai.com", baseUrlVariable: "OPENAI_BASE_URL" }],
  ["google", { key: "GEMINI_API_KEY", host: "generativelanguage.googleapis.com" }],
  ["openrouter", { key: "OPENROUTER_API_KEY", host: "openrouter.ai" }],
]);

/** The provider in a model's name of the form `provider/model`. */
export function providerName(model: string | undefined): string | undefined {
  return /^([^\s/]+)\/\S/.exec(model ?? "")?.[1];
}

/** opencode works with many providers, and its agent's model says which. */
export function providerOf({ adapter, model }: Pick<TeamAgent, "adapter" | "model">): Provider | undefined {
  return adapter === "opencode" ? PROVIDERS.get(providerName(model) ?? "") : undefined;
}

/** A variable's value for a sandbox. What the team file spells out wins over the runner's own. */
export function variableFor(sandbox: TeamSandbox, name: string, env: Environment): string | undefined {
  return sandbox.env.findLast((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1) ?? env[name];
}

/** The sandbox as this agent has it: with its own provider's key and host, and with no other's. */
export function withProvider(sandbox: TeamSandbox, agent: TeamAgent, env: Environment): TeamSandbox {
  const provider = providerOf(agent);
  if (!provider) return sandbox;
  const url = provider.baseUrlVariable && variableFor(sandbox, provider.baseUrlVariable, env);
  return {
    ...sandbox,
    env: [provider.key, provider.baseUrlVariable ?? [], sandbox.env].flat(),
    network: [url ? hostAndPort(url) : provider.host, ...sandbox.network],
  };
}
