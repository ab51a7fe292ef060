import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { stringify } from "yaml";
import { findProgram } from "../../scripts/find-program.mjs";
import { ADAPTERS_DIR } from "./pinned-clis";

/** A user of the test's own: a home, a data directory, a project, and an environment that holds nothing of ours. */
export function scratchUser(extraEnv = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "crewfloor-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [home, project] = [join(root, "home"), join(root, "home", "project")];
  const dataDir = join(home, ".crewfloor");
  const bin = join(root, "bin");
  for (const directory of [project, dataDir, bin]) mkdirSync(directory, { recursive: true });
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: home, CREWFLOOR_ADAPTERS_DIR: ADAPTERS_DIR, ...extraEnv };

  const write = (path, content) => {
    const file = path.startsWith("/") ? path : join(project, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  };
  const program = (name, script) => writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  /** Whatever else the machine has, an agent CLI included, is then out of sight. */
  const onlyPrograms = (names) => {
    for (const name of names) symlinkSync(findProgram(name), join(bin, name));
    env.PATH = bin;
  };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=User", "-c", "user.email=user@example.com", ...args], {
      cwd: project,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const commit = (files) => {
    git("init", "--quiet", "--initial-branch=main");
    for (const [path, content] of Object.entries(files)) write(path, content);
    git("add", ...Object.keys(files));
    git("commit", "--quiet", "--message", "Work by the user");
    return git("rev-parse", "HEAD");
  };
  const writeTeam = (team) => write("crewfloor.yaml", typeof team === "string" ? team : stringify(team));
  return { root, home, project, dataDir, bin, env, write, program, onlyPrograms, git, commit, writeTeam };
}

/** Waits for something that another process does and gives no signal of. */
export function eventually(check) {
  return vi.waitFor(check, { timeout: 180_000, interval: 50 });
}

let naps = 0;

/** A long `sleep` whose argument is its own, so that the test can tell whether it is running. */
export function uniqueSleep() {
  const seconds = `600.${process.pid}${String(++naps).padStart(3, "0")}`;
  const isIt = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8") === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  return { seconds, command: `sleep ${seconds}`, count: () => readdirSync("/proc").filter(isIt).length };
}
