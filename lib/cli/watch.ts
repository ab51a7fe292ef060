import type { Command } from "commander";
import { withServerOptions } from "./server-options";

export function addWatchCommand(program: Command): void {
  const command = program
    .command("watch")
    .description("Follow an agent's transcript, from the start of its latest turn")
    .argument("<agent>", "a handle")
    .option("--no-follow", "print the latest turn so far, and exit")
    .option("--json", "print a line of JSON for each turn's start and end, and each addition to an entry");
  withServerOptions(command).action(async (agent, flags) => (await import("./oversight/watch")).watch(agent, flags));
}
