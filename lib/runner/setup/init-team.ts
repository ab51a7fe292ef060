import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { CrewfloorError } from "@/lib/contract";
import { isInstalled, isVendor, VENDORS, type Vendor } from "../adapters/install-adapter";
import type { Git } from "../git/git";
import { userGit } from "../git/local-git";
import { findOnPath } from "../sandbox/find-on-path";
import type { Environment } from "../sandbox/place";
import { adaptersDirectory } from "../team/layout";
import { readTeam } from "../team/read-team";
import { agentsOf, teamJsonSchema } from "../team/team-schema";
import { type Repository, starterKeys, starterTeam } from "./starter-team";
import { findNeeds, type SandboxNeeds } from "./toolchains/find-needs";
import { Project } from "./toolchains/project";

export interface InitOptions {
  file: string;
  dataDir: string;
  env: Environment;
  /** In place of those that are found. */
  agents?: string[] | undefined;
  force?: boolean | undefined;
}

export interface Initialised {
  written: boolean;
  inRepository: boolean;
  /** What a file that was written gives its sandboxes for the repository. */
  needs: SandboxNeeds | undefined;
  /** The CLIs that the file uses, and those of them whose adapter is not installed. */
  vendors: Vendor[];
  missing: Vendor[];
}

/** A CLI counts if it is on the PATH or its key is set. It is looked for, never run. */
function findVendors(env: Environment): Vendor[] {
  return VENDORS.filter((vendor) => findOnPath(vendor, env.PATH) || starterKeys(vendor).some((name) => env[name]));
}

function namedVendors(names: string[]): Vendor[] {
  const words = names.flatMap((name) => name.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const unknown = words.find((word) => !isVendor(word));
  if (unknown) throw new CrewfloorError("invalid_request", `--agents takes ${VENDORS.join(", ")}, not "${unknown}".`);
  return [...new Set(words.filter(isVendor))];
}

/** The way up to the top of the repository that holds `directory`, if there is one with a commit to clone. */
async function wayToRepository(directory: string, env: Environment): Promise<string | undefined> {
  const git = userGit(directory, env);
  if (!(await git.commitOf("HEAD").catch(() => undefined))) return undefined;
  return (await git.run("rev-parse", "--show-cdup")).trim().replace(/\/$/, "") || ".";
}

/** The branch that is checked out. From a detached HEAD it is the main branch, since work lands only on a branch. */
async function baseOf(git: Git): Promise<string> {
  const current = (await git.run("branch", "--show-current")).trim();
  if (current) return current;
  for (const name of ["main", "master"]) if (await git.commitOf(`refs/heads/${name}`)) return name;
  return (await git.run("rev-parse", "HEAD")).trim();
}

async function describeRepository(directory: string, path: string, env: Environment): Promise<Repository> {
  const git = userGit(resolve(directory, path), env);
  const base = await baseOf(git);
  const commit = (await git.commitOf(`refs/heads/${base}`)) ?? base;
  return { path, base, needs: await findNeeds(await Project.at(git, commit, env)) };
}

function officeFor(directory: string): string {
  const words = basename(directory)
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{Nd}]+/gu);
  return words?.join("-").slice(0, 60).toWellFormed() ?? "team";
}

/** Writes a first team file. One that exists is kept, and only read. */
export async function initTeam({ file, dataDir, env, agents, force }: InitOptions): Promise<Initialised> {
  const written = Boolean(force) || !existsSync(file);
  if (!written && agents)
    throw new CrewfloorError("conflict", `${file} exists. Edit it, or add --force to replace it.`);
  const directory = dirname(resolve(file));
  const repo = await wayToRepository(directory, env);
  const vendors = agents ? namedVendors(agents) : findVendors(env);

  const schemaFile = join(dataDir, "team.schema.json");
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFile(schemaFile, JSON.stringify(teamJsonSchema(), null, 2));
  const office = officeFor(resolve(directory, repo ?? "."));
  const repository = written && repo ? await describeRepository(directory, repo, env) : undefined;
  const schema = pathToFileURL(schemaFile).href;
  if (written) await writeFile(file, starterTeam({ office, vendors, repository, schema }));

  const { sandboxes } = await readTeam(file, env);
  const used = [...new Set(sandboxes.flatMap(agentsOf).map(({ adapter }) => adapter))].filter(isVendor);
  const missing = used.filter((vendor) => !isInstalled(adaptersDirectory(dataDir, env), vendor));
  return { written, inRepository: repo !== undefined, needs: repository?.needs, vendors: used, missing };
}
