import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { findProgram } from "../../scripts/find-program.mjs";
import { launchCli, runCli, tempDir } from "../fixtures/command-line";
import { startedDataDir } from "../fixtures/data-template";

const PROGRAMS = ["git", "bwrap", "socat", "rg", "bash", "sh", "which", "env", "grep", "sleep", "rm", "wc", "tee"];

test("init and up in a repository give a working team, whose work comes back as a branch", async () => {
  const [cwd, bin] = [join(tempDir(), "My Shop"), tempDir()];
  // Only these, so that no agent CLI of this machine is found.
  for (const program of PROGRAMS) symlinkSync(findProgram(program), join(bin, program));
  const options = { cwd, env: { PATH: bin, CREWFLOOR_DATA_DIR: startedDataDir() } };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=User", "-c", "user.email=user@example.com", ...args], {
      cwd,
      env: { PATH: bin },
      encoding: "utf8",
    });
  mkdirSync(cwd);
  git("init", "--quiet", "--initial-branch=main");
  git("commit", "--quiet", "--allow-empty", "--message", "Begin");

  expect(await runCli(["init"], options)).toMatchObject({ code: 0, stdout: expect.stringContaining("Commit it") });
  // From here on, the team file is in the directory above.
  options.cwd = join(cwd, "src");
  mkdirSync(options.cwd);
  expect(await runCli(["doctor"], options)).toMatchObject({ code: 0, stdout: expect.stringContaining("is valid") });
  const file = join(cwd, "crewfloor.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace("[wc, -w]", "grep -o 'pomegranate' | tee word.txt"));

  const up = launchCli(["up", "--port", "0"], options);
  try {
    const [, url] = await up.waitFor(/Sign in .*: (http:\S+)\/login#\S+/);
    const asked = await runCli(["ask", "counter", "Say pomegranate", "--office", "my-shop", "--wait", "120"], options);
    expect(asked).toMatchObject({ code: 0, stdout: expect.stringContaining("pomegranate") });
    expect(git("show", "crewfloor/counter:word.txt")).toBe("pomegranate\n");

    const second = await runCli(["up"], options);
    expect(second.stdout).toContain(`already running at ${url}`);
    expect(second.stderr).toContain("add --take-over");

    expect(await up.stop("SIGINT")).toMatchObject({ code: 0, stdout: expect.stringContaining("Stopped.") });
    await expect(fetch(`${url}/api/health/live`)).rejects.toThrow();
  } finally {
    await up.stop("SIGKILL");
  }
});
