import { identify } from "@/lib/auth/authenticate";
import type { Identity } from "@/lib/auth/identity";
import { CrewfloorError } from "@/lib/contract";
import type { Exchange } from "@/lib/http/exchange";
import { protocolRoutes } from "@/lib/http/protocol-routes";
import { readParams } from "@/lib/http/read-url";
import { callOf } from "@/lib/http/route";
import { enterOffice } from "@/lib/office/core/access/enter-office";
import type { Ctx } from "@/lib/office/core/context";
import type { Lookup } from "@/lib/office/core/members/find-member";
import type { Member } from "@/lib/office/core/members/member";
import { findServedAgent } from "@/lib/office/mail/peer-tasks/find-served-agent";

/** One call of a peer's to one agent. */
export interface PeerCall {
  ctx: Ctx;
  agent: Member;
  exchange: Exchange;
  request: Request;
}

export async function identifyPeer(request: Request, exchange: Exchange): Promise<Identity> {
  const identity = await identify(request, exchange);
  if (identity && !identity.session) return identity;
  throw new CrewfloorError(
    "unauthenticated",
    'A2A needs a token. Run `crewfloor agent add <handle>`, and send its token as "Authorization: Bearer <token>".',
  );
}

export async function placeCall(
  request: Request,
  exchange: Exchange,
  identity: Identity,
  lookup?: Lookup,
): Promise<PeerCall> {
  const { id, agentId = "" } = readParams(protocolRoutes.a2a, new URL(request.url));
  const ctx = await enterOffice(callOf(exchange, identity), id);
  return { ctx, agent: await findServedAgent(ctx, agentId, lookup), exchange, request };
}

/** By the address at which the server is reached from outside, and by id, which outlasts a new name. */
export function officeUrl({ publicUrl, office }: Ctx): string {
  return `${publicUrl}/api/offices/${office.id}`;
}
