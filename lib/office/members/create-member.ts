import type { CreateMember, InvitedMember, LoginLink, MemberLoginLink } from "@/lib/contract";
import { requireAccess } from "../access/permissions";
import { announceMember } from "../agents/agent-view";
import { enroll } from "../agents/enroll";
import type { Ctx } from "../context";
import { issueLoginLink } from "../credentials/issue-login-link";
import type { Tx } from "../scope";
import { DAY_S, plusSeconds } from "../time";
import { write, writeEvenIfArchived } from "../write";
import { findPerson, requireFreeEmail } from "./find-person";

const INVITATION_S = 7 * DAY_S;

export function createMember(ctx: Ctx, input: CreateMember): Promise<InvitedMember> {
  return write(ctx, async (tx) => {
    requireAccess(tx, "admin", "invite a person");
    await requireFreeEmail(tx, input.email);
    const member = await enroll(tx, ctx.signingKey, { ...input, kind: "human" });
    return { ...member, login_url: (await invitation(tx, ctx.publicUrl, member.id)).url };
  });
}

export function createMemberLoginLink(ctx: Ctx, memberRef: string): Promise<MemberLoginLink> {
  return writeEvenIfArchived(ctx, async (tx) => {
    const member = await findPerson(tx, memberRef, "issue a sign-in link");
    const link = await invitation(tx, ctx.publicUrl, member.id);
    // The link lets its holder act as that person, so the audit trail shows who made one.
    await announceMember(tx, "member_invited", member.id);
    return { ...link, login_url: link.url };
  });
}

function invitation({ db, office, now }: Tx, publicUrl: string, agentId: string): Promise<LoginLink> {
  return issueLoginLink(db, publicUrl, { agentId, officeSlug: office.slug, expiresAt: plusSeconds(now, INVITATION_S) });
}
