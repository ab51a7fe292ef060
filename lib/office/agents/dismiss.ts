import { eq, sql } from "drizzle-orm";
import { approvals, deliveries, type RequestRow, requests, turns } from "@/db/schema";
import { cancelApprovals } from "../approvals/approval-state";
import { deadLetter } from "../deliveries/fail-attempt";
import { discard, selectDeliveries, unsettled } from "../deliveries/transitions";
import { callOffHandoff } from "../handoffs/cancel-handoff";
import { involving, isPending, selectHandoffs } from "../handoffs/handoff-state";
import { changeJob, openJobsOf } from "../jobs/job-state";
import { unsetIfDefault } from "../offices/default-agent";
import { failOwed } from "../requests/fail-owed";
import { giveUp } from "../requests/give-up";
import { isOutstanding, requestRow, selectRequests } from "../requests/request-state";
import { withdraw } from "../requests/withdraw";
import { showOut } from "../rooms/leave-room";
import { attendedBy, isActive, selectRooms } from "../rooms/room-state";
import type { Tx } from "../scope";
import { interruptTurns } from "../turns/fail-turn";
import { changeMember } from "./change-member";
import type { Member } from "./member";

/** Removes agents or people. Their history stays, and whoever was waiting on them is told. */
export async function dismiss(tx: Tx, leavers: Member[]): Promise<void> {
  // All go first, so that nothing falls back to one of them, and none is sent a notice.
  for (const member of leavers)
    await changeMember(tx, member, member.kind === "agent" ? "agent_removed" : "member_removed", {
      removed_at: tx.now,
    });
  for (const member of leavers) {
    await unsetIfDefault(tx, member);
    await interruptTurns(tx, eq(turns.agent_id, member.id));
    await cancelApprovals(tx, eq(approvals.agent_id, member.id));
    await leaveSharedWork(tx, member, removal(member));
    await withdrawAsked(tx, member);
    await settleMail(tx, member);
    for (const job of await openJobsOf(tx, member.id)) {
      if (job.status !== "in_review")
        await changeJob(tx, job, { status: "in_review", result: job.result ?? `No answer came: ${removal(member)}` });
    }
  }
}

/** A person who has become a viewer answers nothing more, so whoever was waiting on them is told. */
export async function relieve(tx: Tx, member: Member): Promise<void> {
  const why = `@${member.handle} is now a viewer, and cannot answer.`;
  await leaveSharedWork(tx, member, why);
  for (const { message_id: id } of await owedBy(tx, member)) {
    await discard(tx, await selectDeliveries(tx, eq(deliveries.message_id, id), unsettled));
    await giveUp(tx, await requestRow(tx, id), { outcome: "failed", closes: true, why });
  }
}

function removal({ handle }: Member): string {
  return `@${handle} was removed from the office.`;
}

async function leaveSharedWork(tx: Tx, member: Member, why: string): Promise<void> {
  for (const room of await selectRooms(tx, isActive, attendedBy(member.id)))
    await showOut(tx.in(room.office_id), room.id, [member.id]);
  for (const handoff of await selectHandoffs(tx, isPending, involving(member.id)))
    await callOffHandoff(tx, handoff, why);
}

async function withdrawAsked(tx: Tx, member: Member): Promise<void> {
  const asked = await selectRequests(tx, eq(requests.from_agent_id, member.id), isOutstanding);
  await withdraw(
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
  await failOwed(tx, await owedBy(tx, member), "agent_removed", removal(member));

  // A person reads the log and seldom marks anything read, so what is left for one is not undelivered.
  const waiting = await selectDeliveries(tx, eq(deliveries.agent_id, member.id), unsettled);
  if (member.kind === "agent") await deadLetter(tx, waiting, { reason: "agent_removed" });
  else await discard(tx, waiting);
}
