import { getTextContent, LLMock } from "@copilotkit/aimock";

const MODELS = {
  claude: undefined,
  codex: "mock-model",
  gemini: "gemini-2.5-flash",
  opencode: "anthropic/claude-sonnet-4-5",
};

export function cliAgent(vendor, more = {}) {
  return { handle: vendor, adapter: vendor, model: MODELS[vendor], ...more };
}

/** Each CLI wraps a command's output in words of its own. */
function printed(result) {
  const text = result.startsWith("{") ? (JSON.parse(result).output ?? result) : result;
  return text
    .replace(/^.*?^Output:\s/ms, "")
    .replace(/\n(Exit Code|Process Group PGID):.*/s, "")
    .trim();
}

const SHELL_TOOLS = { Bash: "command", exec_command: "cmd", run_shell_command: "command", bash: "command" };

function textOf(message) {
  return getTextContent(message.content) ?? "";
}

/** What a real CLI sent to its model, in the terms that a script needs. */
function readRequest(request) {
  const tools = (request.tools ?? []).map((tool) => tool.function.name);
  const shell = Object.keys(SHELL_TOOLS).find((name) => tools.includes(name));
  const start = request.messages.findLastIndex(
    (m) => m.role === "user" && textOf(m).includes("Crewfloor office follows"),
  );
  const call = (name, input) => ({ toolCalls: [{ name, arguments: JSON.stringify(input) }] });
  return {
    tools,
    vendor: { Bash: "claude", exec_command: "codex", run_shell_command: "gemini", bash: "opencode" }[shell],
    prompt: start < 0 ? "" : textOf(request.messages[start]),
    results: request.messages
      .slice(start)
      .filter((m) => m.role === "tool")
      .map(textOf)
      .map(printed),
    everything: request.messages.map(textOf).join("\n"),
    calls: JSON.stringify(request.messages.flatMap((m) => m.tool_calls ?? [])),
    call,
    run: (command) =>
      call(shell, { [SHELL_TOOLS[shell]]: command, ...(shell === "exec_command" && { yield_time_ms: 30_000 }) }),
  };
}

/**
 * One mock model on loopback for all the CLIs. `script` gets each request of a turn and returns text, a tool call
 * or an error. Side requests, such as for a title, carry no shell tool and never reach it.
 */
export async function serveMockModel(script) {
  const mock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 2000, journalMaxEntries: 1 });
  const requests = [];
  mock.on({ predicate: () => true }, async (raw) => {
    const request = readRequest(raw);
    if (!request.vendor) return { content: "{}" };
    requests.push(request);
    // A CLI would retry a 500 for minutes, and hide the fault in the script.
    const answer = await Promise.resolve(request)
      .then(script)
      .catch((error) => ({ status: 400, error: { type: "invalid_request_error", message: error.stack } }));
    const usage = { input_tokens: 120, output_tokens: 7, promptTokenCount: 120, candidatesTokenCount: 7 };
    return typeof answer === "string" ? { content: answer, usage } : answer;
  });
  const url = await mock.start();
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy",
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "dummy",
  };
  return { url, env, requests, stop: () => mock.stop() };
}
