import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Base } from "../git/base";
import { GITLINK } from "../git/objects";
import { allSources, lockfilesDigest, type Source } from "../git/source";
import { together } from "../git/together";
import { type Shell, withShell } from "../sandbox/shell";
import { valuesInFile } from "../secrets/file-secrets";
import { addSecrets } from "../secrets/given-secrets";
import { checkOut, spare } from "./check-out";
import { readCopies, writeCopies } from "./copy-files";
import { keepStrayWork } from "./save";
import { runSetup, settleAfterSetup } from "./setup";
import type { Site } from "./site";

export interface Furnishing {
  source: Source;
  base: Base;
  /** The branch to be on, as a full ref. */
  head: string | undefined;
}

/**
 * Lists the files that a commit or the user's checkout tracks. One that only the user's has was deleted by the job, or
 * added since it began. As a copy it would be in the job's check, and be left out of its commit after a merge.
 */
export function trackedIn(source: Source): () => Promise<Set<string>> {
  return async () => {
    const tracked = new Set<string>();
    for (const { path: at, entries, mirror } of allSources(source)) {
      for (const { mode, path } of entries) if (mode !== GITLINK) tracked.add(join(at, path));
      for (const record of await mirror.user.records("ls-files", "--stage", "-z")) {
        if (!record.startsWith(GITLINK)) tracked.add(join(at, record.slice(record.indexOf("\t") + 1)));
      }
    }
    return tracked;
  };
}

async function setUp(site: Site, source: Source, command: string, signal: AbortSignal): Promise<string | undefined> {
  const { place, state } = site;
  const before = (await state.current()).setup;
  await state.change({ setup: before && { command: before.command } });
  site.log("is running its setup");
  const failure = await runSetup(place, command, signal);
  const made: Record<string, string[]> = {};
  await withShell(place, signal, async (shell) => {
    for (const { path, commit } of allSources(source)) {
      made[path] = await settleAfterSetup(shell.git(path), commit);
      await spare(shell, path, made[path]);
    }
  });
  await state.change({ made, ...(!failure && { setup: { command, lockfiles: lockfilesDigest(source.entries) } }) });
  return failure;
}

async function fill(site: Site, shell: Shell, { source, base, head }: Furnishing, signal: AbortSignal): Promise<void> {
  const { sandbox, repository, state } = site;
  const copies = await readCopies(repository.directory, sandbox.copy, trackedIn(source));
  addSecrets(copies.flatMap(({ content }) => valuesInFile(content)));
  const copied = copies.map(({ path }) => path);
  await keepStrayWork(site, shell, source.mirror, signal).catch(async (error: unknown) => {
    // Then it is kept before the directory is used again, which moves the directory away if nothing else helps.
    const { checkout } = await state.current();
    if (checkout && !signal.aborted) await state.change({ phase: "working", checkout: { ...checkout, over: true } });
    throw error;
  });
  const before = await state.current();
  await state.change({ phase: "changing", copied: [...new Set([...before.copied, ...copied])] });
  for (const path of before.copied) if (!copied.includes(path)) await shell.sh('rm -rf "./$1"', [path]);
  const refs = new Map(
    base.branch && !base.branch.startsWith("crewfloor/") ? [[`refs/heads/${base.branch}`, base.commit]] : [],
  );
  await checkOut(shell, source, {
    head,
    refs,
    spared: { ...before.made, "": [...(before.made[""] ?? []), ...copied] },
  });
  await writeCopies(shell, copies);
  if (before.copied.some((path) => !copied.includes(path))) await state.change({ copied });
}

/**
 * Puts a commit in the working directory, with the files of `copy` and the packages of `setup`. `plan` names the commit,
 * and runs while the sandbox comes up. `failure` says how `setup` failed, if it did.
 */
export async function furnish<Plan extends Furnishing>(
  site: Site,
  plan: () => Promise<Plan>,
  signal: AbortSignal,
): Promise<Plan & { failure: string | undefined }> {
  const { sandbox, place, state } = site;
  await mkdir(place.cwd, { recursive: true });
  const planning = plan();
  const filling = withShell(place, signal, async (shell) => fill(site, shell, await planning, signal));
  const [planned] = await together(planning, filling);
  const { source } = planned;

  const { setup } = await state.current();
  const installed = setup && setup.command === sandbox.setup && setup.lockfiles === lockfilesDigest(source.entries);
  const failure = sandbox.setup && !installed ? await setUp(site, source, sandbox.setup, signal) : undefined;
  return { ...planned, failure };
}
