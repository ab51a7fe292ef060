import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/root.mjs";
import { type Launched, type LaunchOptions, launchCli } from "../fixtures/command-line";

export interface Step {
  commands: string;
  /** Lines that they print in this order, among others. `…` stands for anything. */
  prints: string[];
}

const BLOCK = /^```(\w+)\n(.*?)\n```$/gms;

function blocks(): { language: string; text: string }[] {
  const page = readFileSync(join(root, "docs/tutorial.md"), "utf8");
  return [...page.matchAll(BLOCK)].map(([, language = "", text = ""]) => ({ language, text }));
}

/** Each block of commands in the tutorial, with the block of output that follows it. */
export function tutorialSteps(): Step[] {
  return blocks().flatMap(({ language, text }, index, all) => {
    const next = all[index + 1];
    const prints = next && ["text", "diff"].includes(next.language) ? next.text.split("\n") : [];
    return language === "sh" ? [{ commands: text, prints }] : [];
  });
}

/** The part of the team file that the tutorial shows. */
export function tutorialTeamFile(): string {
  return blocks().find(({ language }) => language === "yaml")?.text ?? "";
}

/** The commands word their output differently for a terminal, so `script` gives them one. */
export function typeInTerminal(commands: string, { cwd, env }: LaunchOptions): Launched {
  const line = `stty cols 120 rows 50; set -e\n${commands}`;
  return launchCli(["--quiet", "--return", "--flush", "--command", line, "/dev/null"], {
    command: ["/usr/bin/script"],
    cwd,
    env: { ...env, SHELL: "/bin/bash", TERM: "dumb", NO_COLOR: "1", PAGER: "cat" },
  });
}

/** The first of the lines that the output lacks at its place, and all after it. Columns may differ in width. */
export function missingFrom(output: string, lines: string[]): string[] {
  const patterns = lines.map(
    (line) =>
      new RegExp(
        `^${line
          .replace(/[^\w\s…]/g, "\\$&")
          .replaceAll("…", ".+")
          .replace(/ +/g, " +")}$`,
      ),
  );
  let found = 0;
  for (const line of output.split(/\r?\n/)) if (patterns[found]?.test(line)) found++;
  return lines.slice(found);
}
