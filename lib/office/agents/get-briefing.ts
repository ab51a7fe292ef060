import { and, eq, or, sql } from "drizzle-orm";
import { requests, rooms } from "@/db/schema";
import type { Briefing } from "@/lib/contract";
import { requireSelfOrPerson } from "../access/permissions";
import { reachableBy } from "../access/reachability";
import type { Ctx } from "../context";
import { handoffView, involving, isPending, selectHandoffs } from "../handoffs/handoff-state";
import { jobView, openJobsOf } from "../jobs/job-state";
import { messageView } from "../messages/message-view";
import { selectMessages, seqIn, visible } from "../messages/select-messages";
import { teamPrompt } from "../prompts/team-prompt";
import { attendedBy, isActive, selectRooms } from "../rooms/room-state";
import { roomView } from "../rooms/room-view";
import { reading } from "../scope";
import { agentView, agentViews } from "./agent-view";
import { findMember } from "./find-member";

export async function getBriefing(ctx: Ctx, agentRef: string): Promise<Briefing> {
  const caller = reading(ctx);
  const member = await findMember(caller, agentRef);
  requireSelfOrPerson(caller, member, "read another's briefing");

  // An agent's briefing is what the agent itself would get, whoever asks.
  const scope = member.kind === "agent" ? { ...caller, actor: member } : caller;
  const agent = await agentView(scope, member);
  const roster = await agentViews(scope, await reachableBy(scope, member), null);
  const open = await selectMessages(scope, {
    where: and(
      sql`${requests.open}`,
      or(eq(requests.from_agent_id, member.id), eq(requests.to_agent_id, member.id)),
      visible(scope),
    ),
    orderBy: [seqIn(ctx.office.id)],
  });
  const hostedHere = member.kind === "agent" ? undefined : eq(rooms.office_id, ctx.office.id);

  return {
    agent,
    team_prompt: teamPrompt(scope.office, agent, roster),
    roster,
    jobs: await Promise.all((await openJobsOf(scope, member.id)).map((job) => jobView(scope, job))),
    open_requests: open.map((stored) => messageView(stored, ctx.office.id)),
    handoffs: await Promise.all(
      (await selectHandoffs(scope, isPending, involving(member.id))).map((row) => handoffView(scope, row)),
    ),
    rooms: await Promise.all(
      (await selectRooms(scope, isActive, attendedBy(member.id), hostedHere)).map((room) => roomView(scope, room)),
    ),
  };
}
