import type { Command } from "commander";
import { withServerOptions } from "./server-options";

const COMMANDS = [
  ["pause", "Stop an agent's turns, or the whole office's. Mail waits meanwhile"],
  ["resume", "Let a paused agent, or the whole office, work again"],
] as const;

export function addPauseCommands(program: Command): void {
  for (const [name, description] of COMMANDS) {
    const command = program
      .command(name)
      .description(description)
      .argument("[agent]", "a handle; the whole office if there is none")
      .option("--json", "print the agent or the office as JSON");
    withServerOptions(command).action(async (agent, flags) =>
      (await import("./oversight/pause")).setPaused(name === "pause", agent, flags),
    );
  }
}
