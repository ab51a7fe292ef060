import { type Exit, launch } from "./launch";
import type { Place } from "./place";

export interface RunOptions {
  input?: string;
  signal?: AbortSignal;
  /** Gets standard output as bytes, in place of its being collected. */
  onBytes?: (chunk: Buffer) => void;
  onStdout?: (text: string) => void;
  onStderr?: (text: string) => void;
}

/** More than any answer may hold, so that a program that prints for ever cannot fill the runner's memory. */
const KEPT_CHARACTERS = 1024 * 1024;

/** Runs one command in a place. An abort stops it, and all that it started, before the reason is thrown. */
export async function runToEnd(
  place: Place,
  command: string[],
  { input = "", signal, onBytes, onStdout, onStderr }: RunOptions = {},
): Promise<Exit & { stdout: string }> {
  signal?.throwIfAborted();
  const launched = await launch(place, command);
  const stop = (): void => void launched.stop();
  let stdout = "";
  if (onBytes) launched.stdout.on("data", onBytes);
  else {
    launched.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (stdout.length < KEPT_CHARACTERS) stdout += text;
      onStdout?.(text);
    });
  }
  if (onStderr) launched.stderr.on("data", onStderr);
  launched.stdin.end(input);
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  const exit = await launched.exited;
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  return { ...exit, stdout };
}
