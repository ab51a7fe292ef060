import { join } from "node:path";
import {
  type CallToolRequest,
  type CallToolResult,
  Client,
  StreamableHTTPClientTransport,
  type Tool,
} from "@modelcontextprotocol/client";
import { fetchFor } from "@/lib/connection/node-fetch";
import manifest from "../../../package.json";
import { type Access, connectionsFolder, nameOf, prepareToCall, readJson, savePrivately } from "./connections";

export interface Description {
  instructions?: string | undefined;
  tools: Tool[];
}

const GREETING_MS = 5000;
/** A tool waits for 50 seconds at most. */
const CALL_MS = 120_000;

/** The office's MCP tools, over connections on which the server proves itself before it is sent the token. */
export class OfficeTools {
  private open: { key: string; client: Client } | undefined;

  /** A CLI asks once, as it starts. With the last answer it has its tools even if the server is away just then. */
  async describe(access: Access): Promise<Description> {
    const name = join("tools", `${nameOf(access.dataDir ?? access.url)}.json`);
    try {
      const client = await this.clientFor(access);
      const { tools } = await client.listTools(undefined, { timeout: GREETING_MS });
      const description = { instructions: client.getInstructions(), tools };
      savePrivately(name, description);
      return description;
    } catch {
      return readJson(join(connectionsFolder(), name)) ?? { tools: [] };
    }
  }

  async call(
    access: Access,
    { name, arguments: input }: CallToolRequest["params"],
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    return (await this.clientFor(access)).callTool({ name, arguments: input }, { signal, timeout: CALL_MS });
  }

  async close(): Promise<void> {
    await this.open?.client.close();
  }

  private async clientFor(access: Access): Promise<Client> {
    const url = prepareToCall(access).replace(/\/+$/, "");
    const key = `${url} ${access.token}`;
    if (this.open?.key === key) return this.open.client;
    const client = new Client({ name: "crewfloor-connect", version: manifest.version });
    const proven = fetchFor(url);
    const transport = new StreamableHTTPClientTransport(new URL(`${url}/api/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${access.token}` } },
      fetch: (address, init) => proven(String(address), init ?? {}),
    });
    await client.connect(transport, { timeout: GREETING_MS });
    this.open = { key, client };
    return client;
  }
}
