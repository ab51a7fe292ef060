import { request } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { serveOnLoopback } from "./bench";
import { serveMockModel } from "./serve-mock-model";

export { cliAgent } from "./serve-mock-model";

/** Stands before a mock model and keeps each request as it was sent, since the mock keeps only the text. */
export async function recordWire(model) {
  const bodies = [];
  const { url } = await serveOnLoopback((incoming, response) => {
    const onward = request(model.url + incoming.url, { method: incoming.method, headers: incoming.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
    const chunks = [];
    incoming.on("data", (chunk) => chunks.push(chunk)).on("end", () => bodies.push(Buffer.concat(chunks).toString()));
  });
  const env = Object.entries(model.env).map(([name, value]) => [name, value.replace(model.url, url)]);
  return { ...model, bodies, env: Object.fromEntries(env) };
}

/**
 * The address of a mock model through which Codex can call MCP tools. Codex finds one by a `namespace` field that the
 * mock cannot write, and sends its result as a list that the mock cannot read.
 */
export async function forCodex(modelUrl, namespace) {
  const flattened = (key, value) =>
    key === "output" && Array.isArray(value) ? value.map((part) => part.text).join("\n") : value;
  const { url } = await serveOnLoopback(async (incoming, response) => {
    const sent = JSON.stringify(JSON.parse((await text(incoming)) || "{}"), flattened);
    const answer = await fetch(modelUrl + incoming.url, { method: "POST", body: sent });
    const body = (await answer.text()).replace(
      /"name":"(send_message|check_inbox|reply)"/g,
      `"namespace":"${namespace}",$&`,
    );
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") }).end(body);
  });
  return url;
}

/** A mock model for the rest of this test. */
export async function startMockModel(script) {
  const model = await serveMockModel(script);
  onTestFinished(model.stop);
  return model;
}
