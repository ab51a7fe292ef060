import type { Command } from "commander";
import { EXIT } from "./describe-failure";
import { collect, parseAmount, withMessageArguments } from "./message-arguments";
import { withServerOptions } from "./server-options";

export function addAskCommand(program: Command): void {
  const command = withMessageArguments(program.command("ask"), "[to]")
    .description("Ask an agent, wait, and print the answer")
    .option("--type <type>", "question (the default), request or command")
    .option("--choice <text>", "an answer to offer; give 2 to 10", collect)
    .option("-w, --wait <seconds>", "how long to wait before printing the request's id instead", parseAmount, 30)
    .option("--timeout <seconds>", "a deadline, after which a request that nobody has taken is withdrawn", parseAmount)
    .option("--fallback <to>", "who to ask if the first fails or misses the deadline")
    .option("--id <id>", "send nothing, and go on waiting for this earlier request")
    .addHelpText(
      "after",
      `
Exits with 0 for an answer, ${EXIT.pending} if there is none yet, and ${EXIT.unanswered} if the request ended without one.

Examples:
  crewfloor ask claude "Why is the build red?"
  git diff | crewfloor ask any:review --wait 600 "Review this:" -`,
    );
  withServerOptions(command).action(async (to, words, flags) => (await import("./client/ask")).ask(to, words, flags));
}
