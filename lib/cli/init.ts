import type { Command } from "commander";

export function withDataDirOption(command: Command): Command {
  return command.option("--data-dir <path>", "where data is kept (default: CREWFLOOR_DATA_DIR, else ~/.crewfloor)");
}

export function addInitCommand(program: Command): void {
  const command = program
    .command("init")
    .description("Write a team file for this repository and the agent CLIs on this machine")
    .argument("[file]", "the team file (default: this repository's crewfloor.yaml)")
    .option(
      "--agents <names...>",
      "which of claude, codex, gemini and opencode to use, in place of those that are found",
    )
    .option("--install", "install the adapters that the file needs, without asking")
    .option("--no-install", "install nothing")
    .option("--force", "replace a file that exists");
  withDataDirOption(command).action(async (file, flags) => (await import("./team/init")).init(file, flags));
}
