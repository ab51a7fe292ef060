import {
  closeSync,
  constants,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { reasonOf } from "@/db/failures";
import { CrewfloorError } from "@/lib/contract";

function unusable(dataDir: string, error: unknown): CrewfloorError {
  return new CrewfloorError(
    "unavailable",
    `Cannot write to the data directory ${dataDir} (${reasonOf(error)}); mend that, or choose another with --data-dir.`,
  );
}

export function readDataFile(dataDir: string, name: string): string | undefined {
  try {
    return readFileSync(join(dataDir, name), "utf8").trim() || undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw unusable(dataDir, error);
  }
}

/** Private to this user, and never seen half written. */
export function writeDataFile(dataDir: string, name: string, text: string, prepare?: (draft: string) => void): void {
  const draft = join(dataDir, `${name}.${process.pid}.draft`);
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${text}\n`, { mode: 0o600, flush: true });
    prepare?.(draft);
    renameSync(draft, join(dataDir, name));
  } catch (error) {
    throw unusable(dataDir, error);
  }
}

function describeHolder(dataDir: string): string {
  const pid = readDataFile(dataDir, "lock") ?? "unknown";
  const url = /"url":"([^"]+)"/.exec(readDataFile(dataDir, "server.json") ?? "")?.[1];
  return url ? `process ${pid}, at ${url}` : `process ${pid}`;
}

/**
 * The kernel holds this lock, so a process that dies releases it and one that is merely slow or asleep keeps it. The
 * file is never deleted: a second process could then lock a new file of the same name. Returns the release.
 */
export async function lockDataDirectory(dataDir: string): Promise<() => void> {
  const { tryLock } = await import("fs-native-extensions");
  let fd: number;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    fd = openSync(join(dataDir, "lock"), constants.O_RDWR | constants.O_CREAT, 0o600);
  } catch (error) {
    throw unusable(dataDir, error);
  }
  if (!tryLock(fd)) {
    closeSync(fd);
    throw new CrewfloorError(
      "conflict",
      `${dataDir} is in use by another Crewfloor (${describeHolder(dataDir)}); stop that one, or choose another directory with --data-dir.`,
    );
  }
  try {
    // Whatever it says is left from a server that was killed.
    rmSync(join(dataDir, "server.json"), { force: true });
    ftruncateSync(fd, writeSync(fd, `${process.pid}\n`, 0));
  } catch (error) {
    closeSync(fd);
    throw unusable(dataDir, error);
  }
  return () => closeSync(fd);
}
