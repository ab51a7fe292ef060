import { and, eq, isNull, sql } from "drizzle-orm";
import { approvals, deliveries, handoffs, jobs, type RequestRow, requests, rooms, turns } from "@/db/schema";
import { eachRow } from "@/lib/office/core/each-row";
import { changeMember } from "@/lib/office/core/members/change-member";
import type { Member } from "@/lib/office/core/members/member";
import type { Tx } from "@/lib/office/core/scope";
import { deadLetter } from "@/lib/office/mail/deliveries/fail-attempt";
import { discard, selectDeliveries, unsettled, unsettledFor } from "@/lib/office/mail/deliveries/transitions";
import { cancelMessages } from "@/lib/office/mail/requests/cancel-messages";
import { failOwedRequests } from "@/lib/office/mail/requests/fail-owed-requests";
import { failRequest } from "@/lib/office/mail/requests/fail-request";
import { isOutstanding, requestRow, selectRequests } from "@/lib/office/mail/requests/request-state";
import { interruptTurns } from "@/lib/office/turns/fail-turn";
import { cancelApprovals } from "@/lib/office/work/approvals/approval-state";
import { revokeApprovals } from "@/lib/office/work/approvals/revoke-approval";
import { cancelAndReturnJob } from "@/lib/office/work/handoffs/cancel-handoff";
import { involving, isPending } from "@/lib/office/work/handoffs/handoff-state";
import { noAnswer } from "@/lib/office/work/jobs/follow-job-request";
import { openJobsOf } from "@/lib/office/work/jobs/job-state";
import { moveJob } from "@/lib/office/work/jobs/move-job";
import { removeFromRoom } from "@/lib/office/work/rooms/leave-room";
import { attendedBy, isActive } from "@/lib/office/work/rooms/room-state";
import { unsetIfDefault } from "../offices/default-agent";

/** Removes agents or people. Their history stays, and whoever was waiting on them is told. */
export async function removeMembers(tx: Tx, leavers: Member[]): Promise<void> {
  // All go first, so that nothing falls back to one of them, and none is sent a notice.
  for (const member of leavers)
    await changeMember(tx, member, member.kind === "agent" ? "agent_removed" : "member_removed", {
      removed_at: tx.now,
    });
  for (const member of leavers) {
    await unsetIfDefault(tx, member);
    await interruptTurns(tx, eq(turns.agent_id, member.id));
    await cancelApprovals(tx, eq(approvals.agent_id, member.id));
    // A host is its sandbox's, whichever agent tried it first.
    await revokeApprovals(tx, and(eq(approvals.agent_id, member.id), isNull(approvals.host)));
    await leaveSharedWork(tx, member, removal(member));
    await cancelAsked(tx, member);
    await settleMail(tx, member);
    for await (const job of eachRow(tx, jobs, openJobsOf(member))) {
      await moveJob(tx, job, "remove_owner", { report: noAnswer(removal(member)) });
    }
  }
}

/** A person who has become a viewer answers nothing more, so whoever was waiting on them is told. */
export async function endViewerDuties(tx: Tx, member: Member): Promise<void> {
  const why = `@${member.handle} is now a viewer, and cannot answer.`;
  await leaveSharedWork(tx, member, why);
  for (const { message_id: id } of await owedBy(tx, member)) {
    await discard(tx, await selectDeliveries(tx, eq(deliveries.message_id, id), unsettled));
    await failRequest(tx, await requestRow(tx, id), { outcome: "failed", closes: true, why });
  }
}

function removal({ handle }: Member): string {
  return `@${handle} was removed from the office.`;
}

async function leaveSharedWork(tx: Tx, member: Member, why: string): Promise<void> {
  for await (const room of eachRow(tx, rooms, and(isActive, attendedBy(member.id))))
    await removeFromRoom(tx.in(room.office_id), room.id, [member.id]);
  const pending = and(eq(handoffs.office_id, tx.office.id), isPending, involving(member.id));
  for await (const handoff of eachRow(tx, handoffs, pending)) await cancelAndReturnJob(tx, handoff, why);
}

async function cancelAsked(tx: Tx, member: Member): Promise<void> {
  const asked = await selectRequests(tx, eq(requests.from_agent_id, member.id), isOutstanding);
  await cancelMessages(
    tx,
    asked.map(({ message_id }) => message_id),
  );
}

function owedBy(tx: Tx, member: Member): Promise<RequestRow[]> {
  return selectRequests(
    tx,
    eq(requests.to_office_id, tx.office.id),
    eq(requests.to_agent_id, member.id),
    sql`${requests.open}`,
  );
}

async function settleMail(tx: Tx, member: Member): Promise<void> {
  await failOwedRequests(tx, await owedBy(tx, member), "agent_removed", removal(member));

  // A person reads the log and seldom marks anything read, so what is left for one is not undelivered.
  const waiting = await selectDeliveries(tx, unsettledFor(member.id));
  if (member.kind === "agent") await deadLetter(tx, waiting, { reason: "agent_removed" });
  else await discard(tx, waiting);
}
