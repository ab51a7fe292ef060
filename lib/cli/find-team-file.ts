import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { z } from "zod";
import { Title } from "@/lib/contract";
import { DEFAULT_TEAM_FILE } from "@/lib/runner/team/team-file-name";

/**
 * The path from here to the nearest one, up to the top of the repository. One above that, as in `/tmp`, may be anybody's.
 */
export function findTeamFile(): string | undefined {
  const here = process.cwd();
  let nearest: string | undefined;
  for (let directory = here; ; directory = dirname(directory)) {
    const file = join(directory, DEFAULT_TEAM_FILE);
    if (existsSync(file)) nearest ??= relative(here, file);
    if ((nearest && directory === here) || existsSync(join(directory, ".git"))) return nearest;
    if (directory === dirname(directory)) return undefined;
  }
}

/** The one that a command was given, else the repository's. */
export function teamFileFor(named: string | undefined): string {
  return named ?? findTeamFile() ?? DEFAULT_TEAM_FILE;
}

/** Only `office` is checked, so that a mistake in another field does not keep anyone from pausing the team. */
export async function officeOfTeamFile(): Promise<string | undefined> {
  const file = findTeamFile();
  if (!file) return undefined;
  const { TeamDocument } = await import("@/lib/runner/team/team-document");
  return new TeamDocument(file, await readFile(resolve(file))).read(z.object({ office: Title.optional() })).office;
}
