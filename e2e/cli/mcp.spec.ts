import { join } from "node:path";
import { root } from "../../scripts/root.mjs";
import { type CallTool, connectMcp, readResult } from "../../test/mcp-caller";
import { expect, runCli, test } from "../fixtures";

const INSPECTOR = join(root, "node_modules/@modelcontextprotocol/inspector-cli/build");

function inspector(url: string, token: string): CallTool {
  return async (name, args = {}) => {
    const pairs = Object.entries(args).flatMap(([key, value]) => [
      "--tool-arg",
      `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`,
    ]);
    const target = [`${url}/api/mcp`, "--transport", "http", "--header", `Authorization: Bearer ${token}`];
    // It looks for its own package.json from the working directory.
    const { stdout, stderr, code } = await runCli(
      [...target, "--method", "tools/call", "--tool-name", name, ...pairs],
      {
        command: [process.execPath, join(INSPECTOR, "index.js")],
        cwd: INSPECTOR,
      },
    );
    expect(code, stderr).toBe(0);
    return readResult(JSON.parse(stdout));
  };
}

const CLIENTS: Record<string, (url: string, token: string) => Promise<CallTool>> = {
  "the official client": async (url, token) => (await connectMcp(url, token)).call,
  "the inspector's command line": async (url, token) => inspector(url, token),
};

for (const [name, connect] of Object.entries(CLIENTS)) {
  test(`${name} carries out a question and answer, a handoff and a vote`, async ({ server, office }) => {
    const ada = await connect(server.url, (await office.agent("ada")).token);
    const bob = await connect(server.url, (await office.agent("bob")).token);

    const asking = ada("ask", { to: "bob", content: "Which port?", wait_s: 50 });
    const { messages, unread_count } = await bob("check_inbox", { wait_s: 50 });
    expect(messages).toMatchObject([{ from_handle: "ada", content: "Which port?", open: true }]);
    expect(unread_count).toBe(1);
    await bob("reply", { message_id: messages[0].id, content: "Port 4100." });
    expect(await asking).toMatchObject({ outcome: "responded", response: { content: "Port 4100." } });

    const job = await ada("save_job", { title: "Write the docs", agent_id: "me" });
    const context = { files_modified: ["README.md"] };
    await ada("request_handoff", { to: "bob", job_id: job.id, reason: "You know the port.", context });
    const [offer] = (await bob("check_inbox")).messages;
    expect(await bob("decide_handoff", { handoff_id: offer.context.handoff_id, action: "accept" })).toMatchObject({
      status: "accepted",
      context,
    });
    expect(await office.getJob(job.id)).toMatchObject({ agent_handle: "bob" });

    const { id: session_id } = await ada("open_room", { title: "A name", mode: "swarm", participants: ["bob"] });
    await ada("post_in_room", { session_id, proposal: "Call it Harbour." });
    const { proposals } = await bob("post_in_room", { session_id, proposal: "Call it Quay." });
    await ada("post_in_room", { session_id, proposal_id: proposals[1].id });
    await bob("post_in_room", { session_id, proposal_id: proposals[1].id });
    expect(await ada("read_room", { session_id })).toMatchObject({ status: "ended", result: "Call it Quay." });
  });
}
