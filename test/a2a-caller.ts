import { randomUUID } from "node:crypto";
import { SendMessageRequest } from "@a2a-js/sdk";
import { type Client, ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";

/** The official client, which finds an agent by its card. `officeUrl` ends in the office's slug. */
export function connectA2a(officeUrl: string, agent: string, token: string): Promise<Client> {
  const fetchImpl: typeof fetch = (url, init) =>
    fetch(url, { ...init, headers: { ...init?.headers, Authorization: `Bearer ${token}` } });
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  });
  return factory.createFromUrl(`${officeUrl}/agents/${agent}/a2a/`);
}

/** A message of one text part, as it is on the wire. */
export function said(text: string, more: object = {}): object {
  return { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }], ...more };
}

export function sending(message: object, configuration: object = {}): SendMessageRequest {
  return SendMessageRequest.fromJSON({ message, configuration });
}
