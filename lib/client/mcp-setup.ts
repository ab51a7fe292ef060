export interface McpSetup {
  cli: "claude" | "codex" | "gemini";
  name: string;
  /** One line for a POSIX shell. */
  command: string;
}

/** The line that connects each agent CLI to a server as the agent that `token` belongs to. */
export function mcpSetup({ url, token }: { url: string; token: string }): McpSetup[] {
  const endpoint = quote(`${url.replace(/\/+$/, "")}/api/mcp`);
  const header = quote(`Authorization: Bearer ${token}`);
  return [
    {
      cli: "claude",
      name: "Claude Code",
      command: `claude mcp add --transport http crewfloor ${endpoint} --header ${header}`,
    },
    {
      cli: "codex",
      name: "Codex",
      // Codex takes only a variable's name. CREWFLOOR_TOKEN would also change who this shell's `crewfloor` acts as.
      command: `export CREWFLOOR_MCP_TOKEN=${quote(token)} && codex mcp add crewfloor --url ${endpoint} --bearer-token-env-var CREWFLOOR_MCP_TOKEN`,
    },
    {
      cli: "gemini",
      name: "Gemini CLI",
      // Its default scope would write the token into the project, where git could pick it up.
      command: `gemini mcp add --scope user --transport http crewfloor ${endpoint} --header ${header}`,
    },
  ];
}

function quote(word: string): string {
  return /^[\w.:/-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
