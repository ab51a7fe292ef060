import type { Command } from "commander";
import { withServerOptions } from "./server-options";

export function addCleanCommand(program: Command): void {
  const command = program
    .command("clean")
    .description("List the branches, kept refs and directories that closed jobs have left, and remove them with --yes")
    .argument("[file]", "the team file (default: this repository's crewfloor.yaml)")
    .option("-y, --yes", "remove them, merged or not")
    .option("--json", "print the list as JSON");
  withServerOptions(command).action(async (file, flags) => (await import("./team/clean")).clean(file, flags));
}
