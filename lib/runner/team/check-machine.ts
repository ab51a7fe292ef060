import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "@/lib/yaml/yaml-document";
import { isInstalled, isVendor } from "../adapters/install-adapter";
import { providerOf, variableFor } from "../adapters/model-providers";
import { PROFILES } from "../adapters/profiles";
import { requireRecentGit, userGit } from "../git/local-git";
import { landProblem } from "../landing/land-problems";
import { checkSandbox } from "../sandbox/check-sandbox";
import { type Environment, isInside } from "../sandbox/place";
import type { Layout } from "./layout";
import type { Team } from "./read-team";
import { redirectablePaths } from "./redirectable-paths";
import { agentPath, problemAt } from "./team-rules";
import { agentsOf, type TeamAgent, type TeamSandbox } from "./team-schema";

async function repoComplaint({ repo, base }: TeamSandbox, env: Environment): Promise<[string, string] | undefined> {
  if (!repo) return undefined;
  const git = userGit(repo, env);
  try {
    const below = (await git.run("rev-parse", "--show-prefix")).trim();
    if (below) return ["repo", `must be the top of a git repository, but ${repo} is a folder inside one.`];
  } catch (error) {
    return ["repo", `must be a git repository on this machine. For ${repo}: ${(error as Error).message}`];
  }
  const old = await requireRecentGit(git).catch((error: Error) => error.message);
  if (old) return ["repo", `needs a newer git. ${old}`];
  if ((await git.refs("refs/heads/crewfloor")).has("refs/heads/crewfloor")) {
    return ["repo", 'has a branch called "crewfloor", so git cannot make any under "crewfloor/". Rename it.'];
  }
  if (await git.commitOf(base ?? "HEAD").catch(() => undefined)) return undefined;
  return base
    ? ["base", `must be a branch, tag or commit of ${repo}, which has no "${base}".`]
    : ["repo", `has no commit yet. Commit something in ${repo} first.`];
}

async function copyComplaint(repo: string, path: string, env: Environment): Promise<string | undefined> {
  if (!existsSync(join(repo, path))) return `must exist. Create ${join(repo, path)}, or remove this.`;
  const tracked = await userGit(repo, env).records("--literal-pathspecs", "ls-files", "-z", "--", path);
  return tracked.includes(path) ? "is tracked by git, so every working directory has it. Remove this." : undefined;
}

function adapterComplaint(
  sandbox: TeamSandbox,
  agent: TeamAgent,
  layout: Layout,
  env: Environment,
): string | undefined {
  const { adapter } = agent;
  if (!isVendor(adapter)) return undefined;
  if (!isInstalled(layout.adapters, adapter)) return `needs the ${adapter} adapter. Run "crewfloor init --install".`;
  const { baseUrlVariable = "" } = providerOf(agent) ?? PROFILES[adapter];
  const baseUrl = variableFor(sandbox, baseUrlVariable, env);
  if (!baseUrl || (/^https?:/i.test(baseUrl) && URL.canParse(baseUrl))) return undefined;
  return `reads ${baseUrlVariable}, which must be an address such as https://example.com. Correct it, or unset it.`;
}

/** What the team file names that this machine lacks. */
export async function machineProblems(
  team: Team,
  chosen: TeamSandbox[],
  layout: Layout,
  env: Environment,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  // Copies need the same things of the machine, so one of each entry is looked at.
  for (const [s, sandbox] of new Map(chosen.map((copy) => [copy.entry, copy]))) {
    const repo = await repoComplaint(sandbox, env);
    if (repo) problems.push(problemAt(["sandboxes", s, repo[0]], repo[1]));
    if (sandbox.repo && sandbox.land && !repo) {
      const found = await landProblem(userGit(sandbox.repo, env), sandbox, sandbox.base ?? "HEAD", env);
      if (found) problems.push(problemAt(["sandboxes", s, ...found.path], found.complaint));
    }
    for (const [i, path] of sandbox.copy.entries()) {
      const complaint = sandbox.repo && !repo && (await copyComplaint(sandbox.repo, path, env));
      if (complaint) problems.push(problemAt(["sandboxes", s, "copy", i], complaint));
    }
    if (sandbox.workdir && !(existsSync(sandbox.workdir) && statSync(sandbox.workdir).isDirectory())) {
      problems.push(problemAt(["sandboxes", s, "workdir"], `must be a directory. Create ${sandbox.workdir}.`));
    }
    for (const field of ["workdir", "read", "write"] as const) {
      const paths = [sandbox[field] ?? []].flat().filter((path) => existsSync(path));
      const opensData = paths.some((path) => isInside(realpathSync(path), layout.dataDir));
      if (sandbox.isolation === "permissive" || !opensData) continue;
      problems.push(
        problemAt(["sandboxes", s, field], "is the data directory or lies in it, where the tokens are. Move that."),
      );
    }
    for (const [field, complaint] of redirectablePaths(sandbox, team.sandboxes)) {
      problems.push(problemAt(["sandboxes", s, field], complaint));
    }
    sandbox.write.forEach((path, i) => {
      if (!existsSync(path)) problems.push(problemAt(["sandboxes", s, "write", i], `must exist. Create ${path}.`));
    });
    agentsOf(sandbox).forEach((agent, a) => {
      const complaint = adapterComplaint(sandbox, agent, layout, env);
      if (complaint) problems.push(problemAt([...agentPath(s, a), "adapter"], complaint));
    });
  }
  return problems;
}

/** Throws unless these sandboxes can run here as the team file says. It changes nothing. */
export async function checkMachine(team: Team, chosen: TeamSandbox[], layout: Layout, env: Environment): Promise<void> {
  const problems = await machineProblems(team, chosen, layout, env);
  if (problems.length > 0) throw team.refuse(problems);
  if (chosen.some(({ isolation }) => isolation !== "permissive")) await checkSandbox(env);
}
