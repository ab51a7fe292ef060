import { CrewfloorError } from "@/lib/contract";
import type { Ctx } from "@/lib/office/core/context";
import { findMemberOrPartner, type Lookup } from "@/lib/office/core/members/find-member";
import type { Member } from "@/lib/office/core/members/member";
import { reading } from "@/lib/office/core/scope";

/** The agent that a peer names, in this office or among those that a partner exposes. */
export async function findServedAgent(ctx: Ctx, reference: string, lookup?: Lookup): Promise<Member> {
  const member = await findMemberOrPartner(reading(ctx), reference, lookup);
  if (member.kind === "agent") return member;
  throw new CrewfloorError("unknown_agent", `@${member.handle} is not an agent, and only agents take tasks.`);
}
