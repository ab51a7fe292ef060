import type { HandoffRow } from "@/db/schema";
import type { Decision, Handoff } from "@/lib/contract";
import { requirePartyOrReviewer } from "../access/permissions";
import type { Ctx } from "../context";
import { findJob } from "../jobs/job-state";
import { withdraw } from "../requests/withdraw";
import type { Tx } from "../scope";
import { decide, noted, returnToOwner } from "./decide";
import { tellParties, wasOfferSeen } from "./handoff-mail";
import { changeHandoff } from "./handoff-state";

export function cancelHandoff(ctx: Ctx, handoffId: string, { note }: Decision): Promise<Handoff> {
  return decide(ctx, handoffId, {
    from: "pending",
    given: ["cancelled"],
    authorise: (tx, handoff) => requirePartyOrReviewer(tx, handoff.from_agent_id, "its sender", "cancel a handoff"),
    apply: (tx, handoff) => callOffHandoff(tx, handoff, note),
  });
}

/** Cancels a handoff whose job goes on with its owner. */
export async function callOffHandoff(tx: Tx, pending: HandoffRow, note: string | undefined): Promise<HandoffRow> {
  const handoff = await withdrawHandoff(tx, pending, note);
  await returnToOwner(tx, await findJob(tx, handoff.job_id), `Its handoff was cancelled${noted(note)}`);
  return handoff;
}

/** Cancels a handoff and its offer, and leaves the job to the caller. */
export async function withdrawHandoff(tx: Tx, pending: HandoffRow, note: string | undefined): Promise<HandoffRow> {
  const handoff = await changeHandoff(tx, pending, "handoff_cancelled", {
    status: "cancelled",
    decided_by: tx.actor.id,
    note,
  });
  const aware = (await wasOfferSeen(tx, handoff))
    ? [handoff.from_agent_id, handoff.to_agent_id]
    : [handoff.from_agent_id];
  await withdraw(tx, [handoff.message_id]);
  const { title } = await findJob(tx, handoff.job_id);
  await tellParties(tx, handoff, aware, { content: `The handoff of "${title}" was cancelled${noted(note)}` });
  return handoff;
}
