import type { OfficeClient } from "@/lib/client";
import { type Agent, CrewfloorError, LIMITS, type Office } from "@/lib/contract";
import { allOf } from "../client/all-of";
import { connect } from "../client/connect";
import type { ServerFlags } from "../find-server";
import { report } from "../jobs/decide";
import type { Decided } from "../jobs/decisions";
import { whyPaused } from "./status";

const RESUME_BUDGET = 'To allow more, find the budget in "crewfloor needs", and decide "resume".';

export async function setPaused(
  paused: boolean,
  agent: string | undefined,
  flags: ServerFlags & { json?: boolean },
): Promise<void> {
  const { office } = await connect(flags);
  report(await (agent === undefined ? pauseOffice(office, paused) : pauseAgent(office, agent, paused)), flags);
}

async function pauseOffice(office: OfficeClient, paused: boolean): Promise<Decided<Office>> {
  // Either status would bring an archived office back.
  if ((await office.getOffice()).status === "archived") {
    throw new CrewfloorError("conflict", "This office is archived. An admin can restore it in its settings.");
  }
  const result = await office.updateOffice({ status: paused ? "paused" : "active" });
  if (paused) return { result, said: `Paused ${result.slug}. Mail waits until "crewfloor resume".` };

  const agents = await allOf(office.listAgents({ kind: "agent", order: "asc", limit: LIMITS.page }));
  const handles = agents.flatMap((agent) => (agent.paused ? agent.handle : []));
  const remarks = [
    result.over_budget && `Its budget for today is still spent. ${RESUME_BUDGET}`,
    handles.length > 0 && `Still paused by name: ${handles.join(", ")}. Use "crewfloor resume AGENT".`,
  ];
  return { result, said: `Resumed ${result.slug}.`, remarks };
}

async function pauseAgent(office: OfficeClient, name: string, paused: boolean): Promise<Decided<Agent>> {
  const before = await office.getAgent(name);
  const result = await office.updateAgent(before.id, { paused });
  const { handle, paused_reason } = result;
  if (paused) return { result, said: `Paused ${handle}. Its mail waits until "crewfloor resume ${handle}".` };
  const remedy = { person: "", usage_limit: "", office: 'Use "crewfloor resume".', budget: RESUME_BUDGET };
  const remarks = [
    before.over_budget && "Its own budget was spent, and it may now spend as much again.",
    paused_reason && `It still cannot work: ${whyPaused(result)}. ${remedy[paused_reason]}`,
  ];
  return { result, said: `Resumed ${handle}.`, remarks };
}
