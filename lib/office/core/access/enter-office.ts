import { CrewfloorError, clip } from "@/lib/contract";
import type { Call, Ctx, Principal } from "../context";
import type { Member } from "../members/member";
import { markArrived } from "../members/presence";
import { officeState } from "../offices/office-state";
import { findMembership } from "./memberships";
import { arePartners } from "./reachability";

/** Refuses a credential that was good once: its member has gone, or its token has been replaced. */
export function requireStanding(principal: Principal, member: Member | undefined): asserts member is Member {
  if (!member || member.removed_at) {
    throw new CrewfloorError(
      "unauthenticated",
      "This credential's member has been removed. Ask an admin for a new one.",
    );
  }
  if (principal.kind === "member" && (principal.tokenVersion ?? member.token_version) !== member.token_version) {
    throw new CrewfloorError("unauthenticated", "This token has been replaced. Use the newest one, or issue another.");
  }
}

export interface Entry {
  /** Also admits an agent of a partner office. Only verbs that hold it to its own room may ask for this. */
  guests?: boolean | undefined;
}

/**
 * Places a call in an office, named by its UUID or slug. With no name, a member's call goes to its own office.
 * An office that the caller is not in looks the same as one that does not exist.
 */
export async function enterOffice(call: Call, officeRef: string | undefined, { guests }: Entry = {}): Promise<Ctx> {
  const { principal } = call;
  const found = await findMembership(call.db, principal, officeRef);

  if (principal.kind === "member") requireStanding(principal, found?.actor);
  if (!found?.host) throw noSuchOffice(officeRef);
  const { actor } = found;
  const office = officeState(found.host);
  const isGuest = guests && actor.kind === "agent" && arePartners(officeState(found.home), office);
  if (office.id !== actor.office_id && !isGuest) throw noSuchOffice(officeRef);

  const ctx: Ctx = { ...call, office, actor };
  await markArrived(ctx, found.seen);
  return ctx;
}

function noSuchOffice(officeRef: string | undefined): CrewfloorError {
  return new CrewfloorError(
    "not_found",
    `There is no office "${clip(officeRef ?? "", 80)}" that you belong to. GET /api/offices lists yours.`,
  );
}
