import type { Command } from "commander";
import { collect } from "./message-arguments";
import { withServerOptions } from "./server-options";

export function withTeamOptions(command: Command): Command {
  return command
    .argument("[file]", "the team file (default: this repository's crewfloor.yaml)")
    .option("--sandbox <name>", "run only this sandbox; repeatable", collect)
    .option("--take-over", "take agents that are online or someone else's, and stop whoever runs them");
}

export function addRunCommand(program: Command): void {
  const command = program.command("run").description("Run a team file's agents against a server");
  withServerOptions(withTeamOptions(command), { office: false })
    .option(
      "--office <slug>",
      "the office (default: the file's, else CREWFLOOR_OFFICE, else the token's own, else main)",
    )
    .action(async (file, flags) => (await import("./team/run")).run(file, flags));
}
