import { type Command, InvalidArgumentError } from "commander";
import { withServerOptions } from "./server-options";

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export function addDigestCommand(program: Command): void {
  const command = program
    .command("digest")
    .description("Show what landed, what waits, what failed and what it cost")
    .option("--since <when>", "how far back, such as 8h or 2d, or a local date or time (default: 1d)", parseSince)
    .option("--json", "print the digest as JSON");
  withServerOptions(command).action(async (flags) => (await import("./oversight/digest")).digest(flags));
}

function parseSince(text: string): string {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([mhdw])$/.exec(text) ?? [];
  // JavaScript reads a date alone as UTC, and one with a time as local.
  const [, day, clock = "00:00"] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/.exec(text) ?? [];
  const time = new Date(amount ? Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0) : day ? `${day}T${clock}` : NaN);
  if (!Number.isNaN(time.getTime())) return time.toISOString();
  throw new InvalidArgumentError('Give a span such as 30m, 8h or 2d, or a time such as "2030-01-31 18:00".');
}
