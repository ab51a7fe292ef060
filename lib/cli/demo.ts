import type { Command } from "commander";
import { parseAmount } from "./message-arguments";
import { withServerOptions } from "./server-options";

export function addDemoCommand(program: Command): void {
  const command = program
    .command("demo")
    .description("Watch scripted agents play every feature (no model or key needed)")
    .option("--office <slug>", "the office to make and play in", "demo")
    .option("--pace <factor>", "multiplies every pause; 0 plays without any", parseAmount, 1)
    .option("--unattended", "make your decisions for you, and exit after the last scene");
  withServerOptions(command, { office: false }).action(async (flags) => (await import("./client/demo")).demo(flags));
}
