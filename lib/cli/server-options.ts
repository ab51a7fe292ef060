import type { Command } from "commander";

/** Adds the flags that `findServer` reads. It loads nothing else, so that `--help` stays quick. */
export function withServerOptions(command: Command, { office = true }: { office?: boolean } = {}): Command {
  command.optionsGroup("Connection:");
  command.option("--url <url>", "the server (default: CREWFLOOR_URL, else the one on this machine)");
  command.option("--token <token>", "who to act as (default: CREWFLOOR_TOKEN, else the local admin token)");
  if (office)
    command.option(
      "--office <slug>",
      "the office (default: CREWFLOOR_OFFICE, else the team file's, the token's own, or main)",
    );
  command.option("--data-dir <path>", "the local server's data (default: CREWFLOOR_DATA_DIR, else ~/.crewfloor)");
  return command.optionsGroup("Options:");
}
