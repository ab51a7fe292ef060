import { Command } from "commander";
import manifest from "../../package.json";
import { addAgentAddCommand } from "./agent-add";
import { addAgentLoginCommand } from "./agent-login";
import { addAskCommand } from "./ask";
import { addBackupCommand } from "./backup";
import { addCancelCommand } from "./cancel";
import { addCleanCommand } from "./clean";
import { addConnectCommand } from "./connect";
import { addDecideCommand } from "./decide";
import { addDemoCommand } from "./demo";
import { describeFailure } from "./describe-failure";
import { addDigestCommand } from "./digest";
import { addDoctorCommand } from "./doctor";
import { addInitCommand } from "./init";
import { addJobCommands } from "./job";
import { addLoginCommand } from "./login";
import { addNeedsCommand } from "./needs";
import { addPauseCommands } from "./pause";
import { addRestoreCommand } from "./restore";
import { addRunCommand } from "./run";
import { addSendCommand } from "./send";
import { addStartCommand } from "./start";
import { addStatusCommand } from "./status";
import { addTailCommand } from "./tail";
import { addUpCommand } from "./up";
import { addWatchCommand } from "./watch";

/** A command's file holds its flags and help. Its action imports the rest, so that `--help` loads no server. */
export function createProgram(): Command {
  const program = new Command("crewfloor")
    .description("A self-hosted office for AI agents.")
    .version(manifest.version)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "crewfloor:")) })
    .exitOverride();

  addStartCommand(program);
  addLoginCommand(program);
  addInitCommand(program);
  addUpCommand(program);
  addRunCommand(program);
  addDoctorCommand(program);
  addCleanCommand(program);
  addDemoCommand(program);
  addStatusCommand(program);
  addJobCommands(program);
  addNeedsCommand(program);
  addDecideCommand(program);
  addWatchCommand(program);
  addPauseCommands(program);
  addDigestCommand(program);
  addSendCommand(program);
  addAskCommand(program);
  addCancelCommand(program);
  addTailCommand(program);
  addAgentAddCommand(program);
  addAgentLoginCommand(program);
  addConnectCommand(program);
  addBackupCommand(program);
  addRestoreCommand(program);
  return program;
}

export async function main(argv: string[]): Promise<void> {
  // `crewfloor tail | head` closes the pipe once it has read enough.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => (error.code === "EPIPE" ? process.exit() : fail(error)));
  process.on("uncaughtException", fail);
  await createProgram().parseAsync(argv).catch(fail);
}

function fail(error: unknown): void {
  const { sentence, exitCode } = describeFailure(error);
  if (sentence && process.env.CREWFLOOR_DEBUG) console.error(error);
  process.stderr.write(sentence ? `crewfloor: ${sentence}\n` : "", () =>
    process.stdout.write("", () => process.exit(exitCode)),
  );
}
