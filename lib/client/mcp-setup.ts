export interface McpSetup {
  cli: "claude" | "codex" | "gemini";
  name: string;
  /** One line for a POSIX shell, which gives the CLI the office's tools. */
  command: string;
  /** The line to run in a project instead, after which the CLI also hears of its mail. */
  connect: string;
}

/** The line that connects each agent CLI to a server as the agent that `token` belongs to. */
export function mcpSetup({ url, token }: { url: string; token: string }): McpSetup[] {
  const endpoint = quote(`${url.replace(/\/+$/, "")}/api/mcp`);
  const header = quote(`Authorization: Bearer ${token}`);
  const lines: Omit<McpSetup, "connect">[] = [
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
  const server = `--url ${quote(url)} --token ${quote(token)}`;
  return lines.map((line) => ({ ...line, connect: `crewfloor connect ${line.cli} ${server}` }));
}

function quote(word: string): string {
  return /^[\w.:/-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
