import type { Command } from "commander";
import { withServerOptions } from "./server-options";

export function addCancelCommand(program: Command): void {
  const command = program
    .command("cancel")
    .description("Withdraw a message, and stop all the work delegated for it")
    .argument("<id>", "the id that send or ask printed")
    .option("--json", "print the message as JSON");
  withServerOptions(command).action(async (id, flags) => (await import("./client/cancel")).cancel(id, flags));
}
