import { ConnectionError, createClient, type OfficeClient } from "../../client";
import { CrewfloorError, handleKey, isCrewfloorError, type Office } from "../../contract";
import { type FoundServer, findServer, type ServerFlags } from "../find-server";
import { findTeamFile, officeOfTeamFile } from "../find-team-file";

export interface Reached extends FoundServer {
  /** Those that the token belongs to. */
  offices: Office[];
}

/** Tries once, so that a stopped server or a wrong token is reported at once, in the command line's own terms. */
export async function reachServer(flags: ServerFlags): Promise<Reached> {
  const server = await findServer(flags);
  const { url, token, tokenSource } = server;
  const offices: Office[] = [];
  try {
    const client = createClient({ url, token, retry: false, timeoutMs: 20_000 });
    for await (const office of client.listOffices({ limit: 500, order: "asc" })) offices.push(office);
  } catch (error) {
    if (error instanceof ConnectionError && error.neverSent) {
      const remedy = 'start it with "crewfloor start", or correct --url or CREWFLOOR_URL';
      throw new CrewfloorError("unavailable", `No server answers at ${url}; ${remedy}.`);
    }
    if (isCrewfloorError(error) && error.status === 401) {
      const remedy = 'give a current one with --token (the admin token, or one from "crewfloor agent add")';
      throw new CrewfloorError("unauthenticated", `${url} refused the token from ${tokenSource}; ${remedy}.`);
    }
    throw error;
  }
  return { ...server, offices };
}

export interface Connection {
  url: string;
  slug: string;
  office: OfficeClient;
}

/** By its slug, its id or its name. */
export function findOffice(offices: Office[], name: string): Office | undefined {
  const wanted = handleKey(name);
  return (
    offices.find(({ id, slug }) => slug === wanted || id === wanted) ??
    offices.find(({ name }) => handleKey(name) === wanted)
  );
}

export async function connect(
  flags: ServerFlags,
  { byTeamFile = true }: { byTeamFile?: boolean } = {},
): Promise<Connection> {
  const { url, token, office: named, offices } = await reachServer(flags);
  const ofTeam = byTeamFile && named === undefined ? await officeOfTeamFile() : undefined;
  const wanted = named ?? ofTeam ?? (offices.length === 1 ? offices[0]?.slug : undefined) ?? "main";
  const found = findOffice(offices, wanted);
  if (!found) {
    const slugs = offices.slice(0, 10).map(({ slug }) => slug);
    const choices = `${slugs.join(", ")}${offices.length > slugs.length ? ", …" : ""}`;
    const remedy = `name one of its offices (${choices}) with --office or CREWFLOOR_OFFICE`;
    const origin = ofTeam ? `, which ${findTeamFile()} names; create it with "crewfloor up", or` : ";";
    throw new CrewfloorError("not_found", `This token has no office "${wanted}"${origin} ${remedy}.`);
  }
  return { url, slug: found.slug, office: createClient({ url, token }).office(found.slug) };
}
