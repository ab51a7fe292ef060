import type { Command } from "commander";
import { withServerOptions } from "./server-options";

export function addNeedsCommand(program: Command): void {
  const command = program
    .command("needs")
    .description("List what needs you, most pressing first, or show one item in full")
    .argument("[id]", "an item, by the short id in the list or any unique prefix of its id")
    .option("--kind <kind>", "only this kind, such as review or approval")
    .option("--json", "print the items as JSON");
  withServerOptions(command).action(async (id, flags) => (await import("./attention/needs")).needs(id, flags));
}
