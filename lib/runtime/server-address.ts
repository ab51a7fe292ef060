import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CrewfloorError } from "@/lib/contract";
import { readDataFile, writeDataFile } from "./data-directory";

const RECORD = "server.json";
/** Windows lets nobody read locked bytes, so there the lock lies past the end. macOS locks only whole files. */
const LOCKED: [offset: number, length: number] = process.platform === "win32" ? [65_536, 1] : [0, 0];

/**
 * Tells the commands on this machine where the server is. The record is locked for as long as the server lives, so one
 * that a killed server left behind can be told from it. Returns a function that takes it back.
 */
export async function recordAddress(dataDir: string, url: string): Promise<() => void> {
  const { tryLock } = await import("fs-native-extensions");
  const text = JSON.stringify({ url });
  let fd: number;
  writeDataFile(dataDir, RECORD, text, (draft) => {
    fd = openSync(draft, "r+");
    tryLock(fd, ...LOCKED);
  });
  return () => {
    closeSync(fd);
    // Instances on one Postgres may share a directory, and the record may be another's by now.
    if (readDataFile(dataDir, RECORD) === text) rmSync(join(dataDir, RECORD));
  };
}

/** The address of the server that is running from a data directory. Another program may have a dead server's port. */
export async function recordedAddress(dataDir: string): Promise<string | undefined> {
  const file = join(dataDir, RECORD);
  let fd: number;
  try {
    fd = openSync(file, "r");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw new CrewfloorError("forbidden", `Cannot read ${file} (${code}); use --url and --token instead.`);
  }
  try {
    const { tryLock } = await import("fs-native-extensions");
    return tryLock(fd, ...LOCKED, { shared: true }) ? undefined : JSON.parse(readFileSync(fd, "utf8")).url;
  } finally {
    closeSync(fd);
  }
}
