import { type Command, Option } from "commander";

/** Adds the flags that `serve` reads. */
export function withListenOptions(command: Command): Command {
  return command
    .option("--port <number>", "the port; 0 takes a free one (default: PORT, else 4100)")
    .option("--host <address>", "the address to listen on (default: CREWFLOOR_HOST, else 127.0.0.1)")
    .option("--data-dir <path>", "where data is kept (default: CREWFLOOR_DATA_DIR, else ~/.crewfloor)");
}

export function addStartCommand(program: Command): void {
  withListenOptions(program.command("start"))
    .description("Run the server, and print its address and a sign-in link")
    .addOption(new Option("--dev", "compile pages on demand, in a checkout").hideHelp())
    .addHelpText("after", "\nSet DATABASE_URL to use Postgres in place of the embedded database.")
    .action(async (flags) => (await import("./server/start")).start(flags));
}
