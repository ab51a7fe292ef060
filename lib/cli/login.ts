import type { Command } from "commander";
import { withServerOptions } from "./server-options";

export function addLoginCommand(program: Command): void {
  const command = program
    .command("login")
    .description("Print a link that signs a browser in: one use, 15 minutes")
    .option("--json", "print the link and its expiry as JSON");
  withServerOptions(command).action(async (flags) => (await import("./server/login")).login(flags));
}
