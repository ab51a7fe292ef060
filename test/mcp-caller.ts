import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

// biome-ignore lint/suspicious/noExplicitAny: a tool's result has no schema, and each test asserts its shape.
export type ToolResult = Record<string, any>;

export type CallTool = (name: string, args?: Record<string, unknown>) => Promise<ToolResult>;

/** The JSON that a result holds, with `isError` beside it. Throws if a client would refuse it for its size. */
export function readResult(result: unknown): ToolResult {
  const size = JSON.stringify(result).length;
  if (size >= 40_000) throw new Error(`A tool result has ${size} characters.`);
  const { content, isError = false } = result as { content: [{ text: string }]; isError?: boolean };
  return { ...JSON.parse(content[0].text), isError };
}

/** The official MCP client, connected as the agent that `token` belongs to. */
export async function connectMcp(
  url: string,
  token: string,
  options?: ConstructorParameters<typeof Client>[1],
): Promise<{ client: Client; call: CallTool }> {
  const client = new Client({ name: "crewfloor-tests", version: "1.0.0" }, options);
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", url), { requestInit }));
  return { client, call: async (name, args) => readResult(await client.callTool({ name, arguments: args })) };
}
