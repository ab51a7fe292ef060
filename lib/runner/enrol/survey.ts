import { type Client, createClient } from "@/lib/client";
import { type Agent, CrewfloorError, handleKey, isCrewfloorError, type Office, type Sandbox } from "@/lib/contract";
import type { Team } from "../team/read-team";
import { problemAt } from "../team/team-rules";

/** An office as it stands before a team file is applied to it. */
export interface Survey {
  office: Office;
  me: Agent;
  /** Agents and people, by `handleKey`. */
  members: Map<string, Agent>;
  sandboxes: Map<string, Sandbox>;
}

async function all<Item>(pages: AsyncIterable<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const item of pages) items.push(item);
  return items;
}

export async function survey(client: Client, slug: string): Promise<Survey> {
  const calls = client.office(slug);
  const [office, me, members, sandboxes] = await Promise.all([
    calls.getOffice(),
    calls.getAgent("me"),
    all(calls.listAgents({ limit: 500 })),
    all(calls.listSandboxes({ limit: 500 })),
  ]);
  return {
    office,
    me,
    members: new Map(members.map((member) => [handleKey(member.handle), member])),
    sandboxes: new Map(sandboxes.map((sandbox) => [handleKey(sandbox.name), sandbox])),
  };
}

/** The slug of the office that `wanted` names. Nothing, if it is missing and the caller may create it. */
export async function findOffice(client: Client, team: Team, wanted: string | undefined): Promise<string | undefined> {
  const offices = await all(client.listOffices());
  const key = handleKey(wanted ?? "main");
  const found =
    offices.find(({ slug, id }) => slug === key || id === key) ??
    offices.find(({ name }) => handleKey(name) === key) ??
    (wanted === undefined && offices.length === 1 ? offices[0] : undefined);
  if (found || (await client.getSession()).owner) return found?.slug;
  const known = offices.map(({ slug }) => slug).join(", ");
  const complaint = `names "${wanted ?? "main"}", which this token can neither open nor create. It opens: ${known}.`;
  if (wanted === team.office) throw team.refuse([problemAt(["office"], complaint)]);
  throw new CrewfloorError("not_found", `The choice of office ${complaint}`);
}

export async function tokenWorks(url: string, slug: string, token: string): Promise<boolean> {
  try {
    await createClient({ url, token }).office(slug).getAgent("me");
    return true;
  } catch (error) {
    if (isCrewfloorError(error) && error.code === "unauthenticated") return false;
    throw error;
  }
}
