import { once } from "node:events";
import { Agent, type ClientRequest, type OutgoingHttpHeaders, type RequestOptions, request } from "node:http";
import { connect, type Socket } from "node:net";
import { ConnectionError } from "../client/errors";
import { isCrewfloorError } from "../contract/errors";
import { demandProof } from "./demand-proof";
import { allowsPlaintext, plaintextRefusal } from "./plaintext";

/** As long as Node's own agent keeps an idle connection. */
const IDLE_MS = 5000;

interface ProvenOptions extends RequestOptions {
  serverUrl: string;
  token: string | undefined;
  /** Node does not pass a request's `signal` on to whatever makes its connection. */
  giveUp: AbortSignal | undefined;
}

function staysOnThisMachine({ remoteAddress = "", localAddress }: Socket): boolean {
  return /^(::ffff:)?127\./.test(remoteAddress) || remoteAddress === localAddress;
}

async function open({ host, port, serverUrl, token, giveUp }: ProvenOptions): Promise<Socket> {
  let socket: Socket | undefined;
  const abort = (): void => void socket?.destroy(new Error("the call was given up", { cause: giveUp?.reason }));
  const dial = async (): Promise<Socket> => {
    giveUp?.throwIfAborted();
    socket = connect({ host: host ?? undefined, port: Number(port), noDelay: true }).on("error", () => {});
    await once(socket, "connect");
    return socket;
  };
  giveUp?.addEventListener("abort", abort);
  try {
    const first = await dial();
    if (token === undefined) return first;
    if (!staysOnThisMachine(first) && !allowsPlaintext(process.env)) throw plaintextRefusal(serverUrl, "https");
    const { direct, reusable } = await demandProof(first, serverUrl, token);
    if (reusable && !first.destroyed) return first;
    if (direct) throw new Error("the server is stopping");
    // A proxy that takes one request a connection is trusted with the next, as it is with the way to the server.
    first.destroy();
    return await dial();
  } catch (error) {
    socket?.destroy();
    throw isCrewfloorError(error) ? error : new ConnectionError(serverUrl, error, true);
  } finally {
    giveUp?.removeEventListener("abort", abort);
  }
}

/** The proof is given on the very connection that then carries the token, so no program can slip in between the two. */
class ProvenAgent extends Agent {
  override getName(options: ProvenOptions): string {
    return `${options.serverUrl} ${options.token ?? ""}`;
  }

  override createConnection(options: ProvenOptions, done?: (error: Error | null, socket: Socket) => void): undefined {
    open(options).then(
      (socket) => done?.(null, socket),
      (error: Error) => done?.(error, undefined as never),
    );
  }
}

const agent = new ProvenAgent({ keepAlive: true, timeout: IDLE_MS });

export interface PlainRequest {
  method: string | undefined;
  /** With names in lower case. */
  headers: OutgoingHttpHeaders;
  signal?: AbortSignal | undefined;
}

/** Begins a request over plain HTTP. One with a token is sent only to a server that has shown that it knows the token. */
export function provenRequest(
  serverUrl: string,
  url: string,
  { method, headers, signal }: PlainRequest,
): ClientRequest {
  const token = headers.authorization?.replace(/^Bearer\s+/i, "");
  const options: ProvenOptions = { method, headers, signal, agent, serverUrl, token, giveUp: signal };
  return request(url, options);
}
