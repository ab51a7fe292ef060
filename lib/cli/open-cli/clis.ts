export const CLIS = ["claude", "codex", "gemini"] as const;
export type Cli = (typeof CLIS)[number];

export const CLI_NAMES: Record<Cli, string> = { claude: "Claude Code", codex: "Codex", gemini: "Gemini CLI" };

/** The runner sets this for every agent that it starts, with a sandbox or without. */
export const RUNNER_VARIABLE = "CREWFLOOR_OUTBOX";
