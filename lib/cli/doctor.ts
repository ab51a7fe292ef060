import type { Command } from "commander";
import { withDataDirOption } from "./init";

export function addDoctorCommand(program: Command): void {
  const command = program
    .command("doctor")
    .description(
      "Check the database, the team file, the sandbox, the repository and the adapters, and print each remedy",
    )
    .argument("[file]", "the team file (default: this repository's crewfloor.yaml, if there is one)")
    .option("--json", "print the findings as JSON");
  withDataDirOption(command).action(async (file, flags) => (await import("./team/doctor")).doctor(file, flags));
}
