// The MCP server that a connected CLI starts. It passes each call on to the office, so the CLI's settings need no token.
import { type CallToolResult, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { isCrewfloorError } from "@/lib/contract/errors";
import manifest from "../../../../package.json";
import type { Cli } from "../clis";
import { connectionOfCaller } from "../connections";
import { OfficeTools } from "../office-tools";
import { SessionNotes } from "./session-notes";

const cli = process.argv[2] as Cli;
const office = new OfficeTools();

function failure(message: string, next: string): CallToolResult {
  return { isError: true, content: [{ type: "text", text: JSON.stringify({ error: { message }, next }) }] };
}

function explain(error: unknown): CallToolResult {
  const { status } = error as { status?: number };
  if (status === 401) {
    return failure("This agent's token no longer works.", `Tell your user to run "crewfloor connect ${cli}" here.`);
  }
  const message = error instanceof Error ? error.message : String(error);
  const unsent = isCrewfloorError(error) && "neverSent" in error && error.neverSent;
  return failure(
    message,
    `${unsent ? "Try again later" : "Check whether it took effect before you try again"}, or tell your user.`,
  );
}

async function serve(): Promise<Server> {
  const atStart = connectionOfCaller(cli);
  const { instructions, tools } = atStart
    ? await office.describe(atStart.access)
    : { tools: [], instructions: undefined };
  const server = new Server(
    { name: "crewfloor", version: manifest.version },
    { capabilities: { tools: {} }, instructions },
  );
  server.setRequestHandler("tools/list", () => {
    if (atStart && cli === "claude") new SessionNotes(cli, process.ppid).note("tools-given");
    return { tools };
  });
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    // Read for each call, so that `connect` and `--remove` reach a CLI that is open.
    const connection = connectionOfCaller(cli);
    if (!connection) return failure("This folder is not connected to an office.", "Do not retry.");
    return office.call(connection.access, params, mcpReq.signal).catch(explain);
  });
  return server;
}

// However the CLI ends, its end of the pipe closes. A call that is still waiting must not keep this process.
process.stdin.on("close", () => process.exit());
serveStdio(serve);
