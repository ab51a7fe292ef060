import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findOnPath } from "./find-on-path";
import { type Environment, NO_LIMITS, type Place, pick } from "./place";
import { runToEnd } from "./run-to-end";

const PACKAGES: Record<string, string> =
  process.platform === "linux"
    ? { bwrap: "bubblewrap", socat: "socat", rg: "ripgrep", bash: "bash", which: "debianutils" }
    : {};

export const WAY_OUT = 'To run with no sandbox, set "isolation: permissive" in the team file.';

/** A sandbox with no network, whose home and working directory is `directory`. */
export function trialPlace(directory: string, read: string[], env: Environment): Place {
  return {
    cwd: directory,
    env: { ...pick(env, ["PATH"]), HOME: directory },
    limits: NO_LIMITS,
    walls: { read, write: [directory], hide: [], protect: [], hosts: [] },
    outside: env,
  };
}

/** Launches a real sandbox and sees that it hides a file. Throws the cause and the remedy if it cannot. */
export async function checkSandbox(env: Environment): Promise<void> {
  if (process.platform === "win32") throw new Error("The runner needs Linux or macOS. On Windows, use WSL 2.");
  const missing = Object.entries(PACKAGES).flatMap(([program, name]) => (findOnPath(program, env.PATH) ? [] : [name]));
  if (missing.length > 0) {
    const install = `sudo apt-get install ${missing.join(" ")}`;
    throw new Error(`The sandbox needs ${missing.join(", ")}. On Debian or Ubuntu, run: ${install}\n${WAY_OUT}`);
  }

  const root = await mkdtemp(join(tmpdir(), "crewfloor-check-"));
  try {
    const [cwd, outside] = [join(root, "inside"), join(root, "outside")];
    await Promise.all([mkdir(cwd), writeFile(outside, "")]);
    const place = trialPlace(cwd, [], env);
    const command = ["/bin/sh", "-c", ': > file && ! test -r "$0" && echo held', outside];
    const exit = await runToEnd(place, command).catch(({ message }: Error) => ({ stdout: "", description: message }));
    if (exit.stdout.trim() === "held") return;
    throw new Error(
      [
        `The sandbox did not start. ${exit.description}`,
        "It needs unprivileged user namespaces. Ubuntu 24.04 blocks them until an AppArmor profile allows bwrap,",
        `and most containers block them too. ${WAY_OUT}`,
      ].join("\n"),
    );
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}
