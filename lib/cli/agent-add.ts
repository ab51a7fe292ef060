import type { Command } from "commander";
import { collect } from "./message-arguments";
import { withServerOptions } from "./server-options";

export function addAgentAddCommand(program: Command): void {
  const command = program
    .command("agent")
    .description("Add an agent, or sign one in")
    .command("add")
    .description("Add an agent, and print its token and the line that connects each agent CLI")
    .argument("<handle>", "what others call it, as in @handle")
    .option("--name <name>", "a longer name to show")
    .option("--role <role>", "what it does, such as Reviewer")
    .option("-c, --capability <name>", "what any:<name> finds it by; repeatable", collect)
    .option("--topic <pattern>", "a topic to subscribe it to, such as 'ci.>'; repeatable", collect)
    .option("--sandbox <name>", "make it a sub-agent there")
    .option("--json", "print the agent, its token and the lines as JSON");
  withServerOptions(command).action(async (handle, flags) =>
    (await import("./client/add-agent")).addAgent(handle, flags),
  );
}
