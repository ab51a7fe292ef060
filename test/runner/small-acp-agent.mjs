// The least that an ACP agent can be, with no library, so that it runs in a sandbox from this one file.
import { existsSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

if (existsSync("broken")) {
  console.error("No licence was found.");
  process.exit(1);
}

function send(message) {
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
}

function reply(prompt) {
  if (!prompt.includes("Crash once.")) return prompt.match(/heard .*\|/)?.[0] ?? "@echo 한글 😀|\0|\uD83D|";
  if (existsSync("crashed")) return "Recovered.";
  writeFileSync("crashed", "");
  process.exit(9);
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") send({ id, result: { protocolVersion: 1, agentCapabilities: {} } });
  if (method === "session/new") send({ id, result: { sessionId: "only" } });
  if (method !== "session/prompt") continue;
  for (const text of reply(params.prompt.map((block) => block.text).join("")).split("")) {
    const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
    send({ method: "session/update", params: { sessionId: "only", update } });
  }
  send({ id, result: { stopReason: "end_turn" } });
}
