import type { Command } from "commander";
import { withServerOptions } from "./server-options";

export function addBackupCommand(program: Command): void {
  withServerOptions(program.command("backup"), { office: false })
    .description("Write every office to one file, whether or not the server is running")
    .argument("<file>", "the file to write")
    .option("--force", "replace the file if it exists")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      "\nWith DATABASE_URL set, it reads that database. The file holds the signing key: keep it private.",
    )
    .action(async (file, flags) => (await import("./backup/take-backup")).takeBackup(file, flags));
}
