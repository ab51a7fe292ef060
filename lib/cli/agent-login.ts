import type { Command } from "commander";
import { withDataDirOption } from "./init";

export function addAgentLoginCommand(program: Command): void {
  const group = program.commands.find((command) => command.name() === "agent") ?? program.command("agent");
  const command = group
    .command("login")
    .description("Run the vendor's own sign-in for one agent of the team file")
    .argument("<handle>", "a claude, codex, gemini or opencode agent")
    .argument("[arguments...]", 'passed to the sign-in; put "--" before them')
    .option("--file <path>", "the team file (default: this repository's crewfloor.yaml)");
  withDataDirOption(command).action(async (handle, extra, flags) =>
    (await import("./team/agent-login")).agentLogin(handle, extra, flags),
  );
}
