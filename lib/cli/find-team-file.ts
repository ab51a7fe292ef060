import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { z } from "zod";
import { Title } from "@/lib/contract";

export const TEAM_FILE = "crewfloor.yaml";

/** The nearest one, from here up to the top of the repository. One above that, as in `/tmp`, may be anybody's. */
export function findTeamFile(): string | undefined {
  const here = process.cwd();
  let nearest: string | undefined;
  for (let directory = here; ; directory = dirname(directory)) {
    if (existsSync(join(directory, TEAM_FILE))) nearest ??= join(directory, TEAM_FILE);
    if ((nearest && directory === here) || existsSync(join(directory, ".git"))) return nearest;
    if (directory === dirname(directory)) return undefined;
  }
}

/** The one that a command was given, else the repository's. */
export function teamFileFor(named: string | undefined): string {
  if (named !== undefined) return named;
  const found = findTeamFile();
  return found ? relative(process.cwd(), found) : TEAM_FILE;
}

/** Only `office` is checked, so that a mistake in another field does not keep anyone from pausing the team. */
export async function officeOfTeamFile(): Promise<string | undefined> {
  const file = findTeamFile();
  if (!file) return undefined;
  const { TeamDocument } = await import("@/lib/runner/team/team-document");
  return new TeamDocument(file, await readFile(file)).read(z.object({ office: Title.optional() })).office;
}
