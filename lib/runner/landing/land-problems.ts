import type { FieldPath } from "@/lib/yaml/yaml-document";
import { localBranchOf } from "../git/base";
import type { Git } from "../git/git";
import type { Environment } from "../sandbox/place";
import type { TeamSandbox } from "../team/team-schema";
import { NO_IDENTITY, userIdentity } from "./identity";

export interface LandProblem {
  /** From the sandbox. */
  path: FieldPath;
  /** Follows the field's name. */
  complaint: string;
}

/** What keeps a sandbox's jobs from landing on `base` in the user's repository. It calls no remote. */
export async function landProblem(
  user: Git,
  { land }: TeamSandbox,
  base: string,
  env: Environment,
): Promise<LandProblem | undefined> {
  if (!(await localBranchOf(user, base))) {
    const hint = 'To land on a remote\'s branch, name the local one, and set "push" under "land".';
    const complaint = `must be a branch of ${user.directory} for jobs to land on it, and "${base}" is not. Name one. ${hint}`;
    return { path: ["base"], complaint };
  }
  if (land?.push && !(await user.lines("remote")).includes(land.push)) {
    const remedy = `Run "git remote add ${land.push} URL" there, or name another.`;
    return { path: ["land", "push"], complaint: `must be a remote of ${user.directory}. ${remedy}` };
  }
  if (land?.command || (await userIdentity(user, env))) return undefined;
  return { path: ["land"], complaint: `commits in your name. ${NO_IDENTITY}` };
}
