import { createClient } from "@/lib/client";
import { type LoadedTeam, loadTeam } from "@/lib/runner/load-team";
import { hideGiven } from "@/lib/runner/secrets/given-secrets";
import { startTeam } from "@/lib/runner/start-team";
import { dataDirectory } from "@/lib/runtime/config";
import { reachServer } from "../client/connect";
import type { ServerFlags } from "../find-server";
import { teamFileFor } from "../find-team-file";
import { paint, print, printable } from "../terminal";

export interface TeamFlags extends ServerFlags {
  sandbox?: string[];
  takeOver?: boolean;
}

/** A repeated signal changes nothing, since npm passes on one that the terminal has also sent. Stopping is bounded. */
export function untilStopped(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => controller.abort());
  // A closed terminal, or a `tee` that got the same Ctrl-C, would otherwise end the process before turns are handed back.
  for (const stream of [process.stdout, process.stderr]) {
    stream.removeAllListeners("error").on("error", () => controller.abort());
  }
  return controller.signal;
}

function log(line: string): void {
  const time = new Date().toTimeString().slice(0, 8);
  print(`${paint("dim", time)} ${printable(hideGiven(line)).replaceAll("\n", "\n         ")}`);
}

export function load(named: string | undefined, flags: TeamFlags): Promise<LoadedTeam> {
  const file = teamFileFor(named);
  return loadTeam({ file, dataDir: dataDirectory(flags.dataDir), env: process.env, sandboxes: flags.sandbox });
}

/** Runs the team until `signal` aborts. */
export async function runLoaded(
  loaded: LoadedTeam,
  flags: TeamFlags,
  signal: AbortSignal,
  withLink: boolean,
): Promise<void> {
  const { url, token, office: defaultOffice } = await reachServer({ ...flags, dataDir: loaded.layout.dataDir });
  const options = { url, token, office: flags.office, defaultOffice, takeOver: flags.takeOver, signal, log };
  const team = await startTeam(loaded, options).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!team) return;

  const { office, handles } = team;
  const link = withLink && (await createClient({ url, token }).createLoginLink({ office }));
  print(`Running ${handles.join(", ")} in the office ${office}. Ctrl-C stops them.`);
  print(link ? `  Sign in (one use, 15 minutes): ${link.url}` : `  Watch: ${url}/office/${office}`);
  print(`  Give a job from another terminal: crewfloor job add "What to do" --to ${handles[0]} --office ${office}`);
  await team.finished;
  if (!signal.aborted) throw new Error("No agent is left to run: each was taken over or removed.");
  log("Stopped.");
}

export async function run(file: string | undefined, flags: TeamFlags): Promise<void> {
  const loaded = await load(file, flags);
  await runLoaded(loaded, flags, untilStopped(), false);
}
