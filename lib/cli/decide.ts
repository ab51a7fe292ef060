import type { Command } from "commander";
import { withVersionOption } from "./job";
import { withServerOptions } from "./server-options";

export function addDecideCommand(program: Command): void {
  const command = program
    .command("decide")
    .description("Settle something that needs you")
    .argument("<id>", 'the short id from "crewfloor needs", or any unique prefix of the id')
    .argument("[action]", "what to do; leave it out to be told the item's actions")
    .argument("[text...]", "an answer, a note or a proposal's number; standard input in the place of a last -")
    .option("--kind <kind>", "which item is meant, where two have the same id")
    .option("--json", "print the item, the action and its result as JSON")
    .addHelpText(
      "after",
      `
Examples:
  crewfloor decide 3f2a9c1e answer "Use port 8080."
  crewfloor decide 81be deny "Not on the production database."
  crewfloor decide c47d restart`,
    );
  withServerOptions(withVersionOption(command)).action(async (id, action, words, flags) =>
    (await import("./attention/decide")).decide(id, action, words, flags),
  );
}
