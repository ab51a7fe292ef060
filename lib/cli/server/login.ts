import { createClient } from "@/lib/client";
import { findOffice, reachServer } from "../client/connect";
import { findServer, type ServerFlags } from "../find-server";
import { officeOfTeamFile } from "../find-team-file";
import { print, printJson, remark } from "../terminal";

export async function login(flags: ServerFlags & { json?: boolean }): Promise<void> {
  const { url, token, office: named } = await findServer(flags);
  const office = named ?? (await teamOffice(flags));
  const link = await createClient({ url, token, retry: { attempts: 3 } }).createLoginLink({ office });
  if (flags.json) printJson(link);
  else print(link.url);
}

/** A team's office is made when the team first runs, and signing in must work before that. */
async function teamOffice(flags: ServerFlags): Promise<string | undefined> {
  const name = await officeOfTeamFile();
  if (name === undefined) return undefined;
  const found = findOffice((await reachServer(flags)).offices, name);
  if (!found) remark(`The link does not open the team file's office, "${name}". "crewfloor up" creates it.`);
  return found?.slug;
}
