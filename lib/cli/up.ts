import type { Command } from "commander";
import { withTeamOptions } from "./run";
import { withListenOptions } from "./start";

export function addUpCommand(program: Command): void {
  withListenOptions(withTeamOptions(program.command("up")))
    .description("Start the server, unless it is running, and run a team file's agents")
    .action(async (file, flags) => (await import("./team/up")).up(file, flags));
}
