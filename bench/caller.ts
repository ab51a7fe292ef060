import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { finished } from "node:stream/promises";
import { createParser, type EventSourceMessage } from "eventsource-parser";

// Shorter than the server keeps an idle connection, so that no call is sent down one that is closing.
const connections = new Agent({ keepAlive: true, maxFreeSockets: 64, timeout: 4000 });

async function text(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  await once(
    response.on("data", (chunk: Buffer) => chunks.push(chunk)),
    "end",
  );
  return Buffer.concat(chunks).toString();
}

/** A bare HTTP caller. It shares the machine with the server, and `fetch` would take twice the processor time. */
export class Caller {
  constructor(
    readonly base: string,
    readonly token?: string,
    private readonly signal?: AbortSignal,
  ) {}

  /** The same caller, whose calls are cut when `signal` aborts. */
  until(signal: AbortSignal): Caller {
    return new Caller(this.base, this.token, signal);
  }

  /** Calls an MCP tool, and gives the answer's text as it came. */
  async tool(name: string, input: object): Promise<string> {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } });
    const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    const server = new Caller(new URL(this.base).origin, this.token, this.signal);
    const response = await server.open("POST", "/api/mcp", body, headers);
    const answer = await text(response);
    if (response.statusCode !== 200 || answer.includes('"isError":true')) throw new Error(`${name} failed: ${answer}`);
    return answer;
  }

  get<Answer>(path: string): Promise<Answer> {
    return this.call("GET", path);
  }

  /** Carries an idempotency key, as the TypeScript client's calls do. */
  post<Answer>(path: string, body: unknown = {}): Promise<Answer> {
    return this.call("POST", path, JSON.stringify(body), { "idempotency-key": randomUUID() });
  }

  delete<Answer>(path: string): Promise<Answer> {
    return this.call("DELETE", path);
  }

  upload<Answer>(path: string, bytes: Buffer): Promise<Answer> {
    return this.call("POST", path, bytes);
  }

  /** Reads a file to its end, and keeps none of it. */
  async download(path: string): Promise<void> {
    const response = await this.open("GET", path);
    if (response.statusCode !== 200) throw new Error(`GET ${path} was refused: ${await text(response)}`);
    await finished(response.resume());
  }

  /** Resolves once the stream is open, with a function that closes it. */
  async stream(onFrame: (frame: EventSourceMessage) => void = () => {}, after?: number): Promise<() => void> {
    const path = after === undefined ? "/events" : `/events?after=${after}`;
    const response = await this.open("GET", path, undefined, { accept: "text/event-stream" });
    if (response.statusCode !== 200) throw new Error(`A stream was refused: ${await text(response)}`);
    const parser = createParser({ onEvent: onFrame });
    response
      .setEncoding("utf8")
      .on("data", (chunk: string) => parser.feed(chunk))
      .on("error", () => {});
    return () => response.destroy();
  }

  private async call<Answer>(
    method: string,
    path: string,
    body?: string | Buffer,
    headers?: Record<string, string>,
  ): Promise<Answer> {
    const response = await this.open(method, path, body, headers);
    const answer = await text(response);
    if ((response.statusCode ?? 500) >= 300)
      throw new Error(`${method} ${path} answered ${response.statusCode}: ${answer}`);
    return answer && JSON.parse(answer);
  }

  private async open(
    method: string,
    path: string,
    body?: string | Buffer,
    headers?: Record<string, string>,
  ): Promise<IncomingMessage> {
    const credential = this.token && { authorization: `Bearer ${this.token}` };
    const sent = request(this.base + path, {
      method,
      agent: connections,
      signal: this.signal,
      headers: { ...credential, ...headers },
    }).end(body);
    const [response] = await once(sent, "response");
    return response;
  }
}
