import type { Command } from "commander";
import { parseAmount } from "./message-arguments";
import { withServerOptions } from "./server-options";

export function addTailCommand(program: Command): void {
  const command = program
    .command("tail")
    .description("Follow what happens in an office")
    .option("-n, --lines <count>", "how many earlier events to show first", parseAmount, 10)
    .option("--after <seq>", "start after this event instead; 0 is the beginning", parseAmount)
    .option("--agent <handle>", "only what this agent does and receives")
    .option("--all", "every event, deliveries and turns included")
    .option("--no-follow", "print what has happened, and exit")
    .option("--json", "print every event as a line of JSON");
  withServerOptions(command).action(async (flags) => (await import("./client/tail")).tail(flags));
}
