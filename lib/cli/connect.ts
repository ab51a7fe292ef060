import { Argument, type Command, Option } from "commander";
import { CLIS } from "./open-cli/clis";
import { withServerOptions } from "./server-options";

export function addConnectCommand(program: Command): void {
  const command = program
    .command("connect")
    .description("Give your own Claude Code, Codex or Gemini CLI a desk in the office, for this project")
    .addArgument(new Argument("<cli>", "the CLI to set up").choices(CLIS))
    .argument("[handle]", "the agent that it acts as, added if need be (default: the CLI's and the project's names)")
    .option("--take-over", "use an agent that exists, and stop its present token from working")
    .addOption(new Option("--remove", "take out what connect put in; the agent stays").conflicts("takeOver"))
    .option("--json", "print the agent and the files as JSON");
  withServerOptions(command).action(async (cli, handle, flags) =>
    (await import("./open-cli/run-connect")).runConnect(cli, handle, flags),
  );
}
