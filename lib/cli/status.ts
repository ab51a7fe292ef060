import type { Command } from "commander";
import { withServerOptions } from "./server-options";

export function addStatusCommand(program: Command): void {
  const command = program
    .command("status")
    .description("Show who is doing what, the queue, today's cost, and what needs you")
    .option("--json", "print the office, its agents, its open jobs and what needs you as JSON");
  withServerOptions(command).action(async (flags) => (await import("./oversight/status")).status(flags));
}
