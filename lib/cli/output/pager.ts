import { spawn } from "node:child_process";
import { once } from "node:events";
import { remark } from "../terminal";

/** A shell's exit codes for a program that it cannot run, or cannot find. */
const NOT_RUN = [126, 127];

/** Shows a text in the user's pager, which like git's is a line for the shell. */
export async function page(text: string): Promise<void> {
  const { PAGER, TERM } = process.env;
  const pager = PAGER ?? (TERM === "dumb" ? "" : "less -R");
  if (pager.trim() && (await showIn(pager, text))) return;
  process.stdout.write(text);
}

async function showIn(pager: string, text: string): Promise<boolean> {
  const env = { LESS: "FRX", ...process.env };
  const child = spawn(pager, { shell: true, env, stdio: ["pipe", "inherit", "inherit"] });
  // The reader may quit before the end.
  child.stdin.on("error", () => undefined).end(text);
  // Ctrl-C is the pager's. If this process ended, the shell's prompt would come back underneath it.
  const ignore = (): void => undefined;
  process.on("SIGINT", ignore);
  const [code] = await once(child, "close").finally(() => process.off("SIGINT", ignore));
  if (!NOT_RUN.includes(code)) return true;
  remark(`The pager "${pager}" did not start. Name another in PAGER.`);
  return false;
}
