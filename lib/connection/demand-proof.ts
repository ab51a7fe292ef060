import { randomBytes } from "node:crypto";
import { request } from "node:http";
import type { Socket } from "node:net";
import { ConnectionError, errorOf, notCrewfloor } from "../client/errors";
import type { contract, ProofRequest, ServerProof } from "../contract";
import { CrewfloorError } from "../contract/errors";
import { responseOf } from "./node-response";
import { clientMac, endpoint, isSameMac, keyOf, serverMac } from "./proof";

/** Far more than a proof or an error needs. The other end is not trusted yet. */
const ANSWER_BYTES = 64 * 1024;

/** The contract's schemas take longer to load than an agent CLI's hook takes to run, so only its types are used here. */
const PROOF_PATH: typeof contract.proveServer.path = "/api/server-proof";

function isProof(answer: Partial<ServerProof> | null): answer is ServerProof {
  const { installation, address, mac } = answer ?? {};
  return [installation, address, mac === null ? "" : mac].every((field) => typeof field === "string");
}

export interface Proven {
  /** False where a proxy or a tunnel stands between. */
  direct: boolean;
  /** False where the other end closes the connection after its answer. */
  reusable: boolean;
}

/** Who last gave a proof at each address. */
const known = new Map<string, { installation: string; direct: boolean }>();

async function exchange(socket: Socket, url: string, body: ProofRequest): Promise<[Response, reusable: boolean]> {
  const headers = { "content-type": "application/json", connection: "keep-alive" };
  const asking = request(url + PROOF_PATH, { method: "POST", headers, createConnection: () => socket });
  const bound = (): void => {
    if (socket.bytesRead > ANSWER_BYTES) socket.destroy(new Error("its answer is too long"));
  };
  const answered = responseOf(asking.end(JSON.stringify(body)));
  asking.once("socket", () => socket.on("data", bound));
  const response = await answered;
  const text = await response.text();
  socket.off("data", bound);
  return [new Response(text || null, response), asking.shouldKeepAlive];
}

/** Has the other end of a new connection show that it already knows `token`. The token itself is not sent. */
export async function demandProof(socket: Socket, url: string, token: string): Promise<Proven> {
  const [key, challenge] = [keyOf(token), randomBytes(16).toString("hex")];
  const claims = /^(eyJ[\w-]+\.eyJ[\w-]+)\.[\w-]+$/.exec(token)?.[1];
  const reached = endpoint(socket.remoteAddress, socket.remotePort);
  const [response, reusable] = await exchange(socket, url, { challenge, claims, mac: clientMac(key, challenge) });

  const before = known.get(url);
  // The server may come back for its port, so this is an error after which callers try again.
  const displaced = new ConnectionError(url, "another program answers there, and was sent no token", true);
  if (!response.ok) {
    throw before && response.status < 500 && response.status !== 429 ? displaced : await errorOf(response, url);
  }
  const proof = await response.json().catch(() => null);
  if (!isProof(proof)) throw before ? displaced : new CrewfloorError("not_found", notCrewfloor(response, url));
  if (!proof.mac || !isSameMac(serverMac(key, challenge, proof), proof.mac)) {
    if (before && before.installation !== proof.installation) throw displaced;
    throw new CrewfloorError(
      "unauthenticated",
      "This token is not one of this server's. Use the admin token (admin.token in the data directory) or an agent's.",
    );
  }
  const direct = proof.address === reached;
  // The server has moved, and whatever took its place has passed the challenge on to it.
  if (!direct && before?.direct && before.installation === proof.installation) throw displaced;
  known.set(url, { installation: proof.installation, direct });
  return { direct, reusable };
}
