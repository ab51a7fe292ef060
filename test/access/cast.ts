import type { Client } from "@/lib/client";
import type { Actor, TestOffice, TestServer } from "@/test/harness";
import { addSandbox } from "@/test/office/sandbox";
import type { Caller } from "./table";

/** What one route's calls are set up with. `involved` is new each time, so that no route sees another's leavings. */
export interface Scene {
  owner: Client;
  office: TestOffice;
  lead: Actor;
  involved: Actor;
  /** The other party to whatever `involved` is party to. */
  peer: Actor;
}

export interface Cast {
  office: TestOffice;
  partnerOffice: TestOffice;
  strangerOffice: TestOffice;
  callers: Record<Exclude<Caller, "nobody" | "involved">, Actor>;
  newScene(): Promise<Scene>;
}

let count = 0;

export function uniqueName(): string {
  return `n${++count}`;
}

/** One of each kind of caller. The partner's agent is a guest in a room here, which must get it nothing else. */
export async function createCast(server: TestServer): Promise<Cast> {
  const settings = { messages_per_minute: null, max_concurrent_requests: null, max_attempts: 1 };
  const [office, partnerOffice, strangerOffice] = [
    await server.office({ settings }),
    await server.office(),
    await server.office(),
  ];
  const { lead } = office;
  await lead.setPolicy({ can_collaborate_with: [partnerOffice.slug] });
  for (const other of [partnerOffice, strangerOffice])
    await other.lead.setPolicy({ can_collaborate_with: [office.slug] });

  const [peer, bystander] = await office.agents("peer", "bystander");
  const [, sub] = await addSandbox(office, { name: "strict", handles: ["primary", "sub"] });
  const callers = {
    owner: lead,
    admin: await office.member("ada", "admin"),
    member: await office.member("mel", "member"),
    reviewer: await office.member("rae", "reviewer"),
    viewer: await office.member("vic", "viewer"),
    bystander,
    sub,
    partner: await partnerOffice.agent("partner"),
    stranger: await strangerOffice.agent("stranger"),
  };
  await peer.openRoom({ title: "Joint", participants: [`${partnerOffice.slug}/partner`] });

  const newScene = async (): Promise<Scene> => ({
    owner: server.owner,
    office,
    lead,
    peer,
    involved: await office.agent(uniqueName()),
  });
  return { office, partnerOffice, strangerOffice, callers, newScene };
}
