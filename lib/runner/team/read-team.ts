import { readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { CrewfloorError } from "@/lib/contract";
import type { Problem } from "@/lib/yaml/yaml-document";
import type { Environment } from "../sandbox/place";
import { withCopies } from "./copies";
import { TeamDocument } from "./team-document";
import { ruleProblems } from "./team-rules";
import { TeamFile, type TeamSandbox } from "./team-schema";

/** A valid team file, with every path in it made absolute. */
export interface Team extends TeamFile {
  file: string;
  /** Every copy of every entry. */
  sandboxes: TeamSandbox[];
  /** An error that names the line of each problem. */
  refuse(problems: Problem[]): CrewfloorError;
}

export function userHome(env: Environment): string {
  return env.HOME || homedir();
}

function withAbsolutePaths(sandbox: TeamSandbox, directory: string, home: string): TeamSandbox {
  const absolute = (path: string): string =>
    /^~(\/|$)/.test(path) ? join(home, path.slice(1)) : resolve(directory, path);
  return {
    ...sandbox,
    repo: sandbox.repo && absolute(sandbox.repo),
    workdir: sandbox.workdir && absolute(sandbox.workdir),
    read: sandbox.read.map(absolute),
    write: sandbox.write.map(absolute),
  };
}

export async function readTeam(name: string, env: Environment): Promise<Team> {
  const bytes = await readFile(name).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? `There is no ${name}.` : `Cannot read ${name}: ${error.message}.`;
    throw new CrewfloorError("not_found", `${cause} Name a team file, or run "crewfloor init" to write one.`);
  });
  const document = new TeamDocument(name, bytes);
  const team = document.read(TeamFile);
  const problems = ruleProblems(team);
  if (problems.length > 0) throw document.refuse(problems);

  const file = await realpath(name);
  const directory = await realpath(dirname(name));
  const sandboxes = withCopies(team.sandboxes).map((sandbox) => withAbsolutePaths(sandbox, directory, userHome(env)));
  return { ...team, sandboxes, file, refuse: (found: Problem[]): CrewfloorError => document.refuse(found) };
}
