import type { Command } from "commander";

export function addRestoreCommand(program: Command): void {
  program
    .command("restore")
    .description("Load a backup into a new data directory or an empty database")
    .argument("<file>", 'a file that "crewfloor backup" wrote')
    .option("--data-dir <path>", "where to restore (default: CREWFLOOR_DATA_DIR, else ~/.crewfloor)")
    .option("--json", "print the result as JSON")
    .addHelpText("after", "\nWith DATABASE_URL set, it restores into that database.")
    .action(async (file, flags) => (await import("./backup/restore-file")).restoreFile(file, flags));
}
