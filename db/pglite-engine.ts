import { fsyncSync } from "node:fs";
import { type Extension, PGlite } from "@electric-sql/pglite";
import { CrewfloorError } from "../lib/contract";
import { reasonOf } from "./failures";

const START_PARAMS = [
  // PGlite ships with `-F`, which turns fsync off, and its `fdatasync` does nothing.
  ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
  ...["-c", "wal_sync_method=fsync"],
  // Only what stops the engine is printed. An ordinary error may quote a user's text, which could pass for that.
  ...["-c", "log_min_messages=fatal"],
];

interface NodeFs {
  tryFSOperation(operation: () => void): void;
  stream_ops: { fsync?(stream: { nfd?: number }): number };
}

function passOnFsync(module: unknown): void {
  const { NODEFS } = module as { NODEFS: NodeFs };
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) NODEFS.tryFSOperation(() => fsyncSync(nfd));
    return 0;
  };
}

/**
 * Emscripten's file system has no `fsync` until it is given one. As an extension it is in place before recovery runs.
 * This is not a public hook, so a test watches the system calls.
 */
const fsync: Extension = {
  name: "fsync",
  setup: async (_pglite, options) => ({ emscriptenOpts: { ...options, preRun: [...options.preRun, passOnFsync] } }),
};

/**
 * Starts the Postgres inside PGlite on a directory, with real fsyncs. After a panic PGlite swallows the exception and
 * spins for ever, so `onPanic` must end the process; the next start recovers from the write-ahead log.
 */
export async function startEngine(directory: string, onPanic: (reason: string) => never): Promise<PGlite> {
  let started = false;
  let complaint: string | undefined;
  const onStderr = (line: string): boolean => {
    const reason = /\b(?:PANIC|FATAL):\s+(.*)/.exec(line)?.[1];
    if (reason && started) onPanic(reason);
    complaint ??= reason;
    return false;
  };
  try {
    const pglite = await PGlite.create(directory, { startParams: START_PARAMS, extensions: { fsync }, onStderr });
    started = true;
    return pglite;
  } catch (error) {
    throw new CrewfloorError(
      "unavailable",
      `The database in ${directory} did not start (${complaint ?? reasonOf(error)}); mend that, or restore a backup into an empty data directory.`,
    );
  }
}
