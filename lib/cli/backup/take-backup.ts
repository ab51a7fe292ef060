import { existsSync, rmSync, statSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Header } from "@/db/backup/format";
import { type Bytes, checkBackup } from "@/db/backup/read-backup";
import { reasonOf } from "@/db/failures";
import { syncPath } from "@/db/sync-files";
import { CrewfloorError } from "@/lib/contract";
import type { ServerFlags } from "../find-server";
import { withBackupSource } from "./backup-source";
import { contentsAsJson, describeContents, showProgress } from "./report";

interface BackupFlags extends ServerFlags {
  force?: boolean;
  json?: boolean;
}

/** The bytes are checked as they are written, and the file gets its name only once it is whole and on the disk. */
async function save(file: string, flags: ServerFlags): Promise<Header> {
  const unwritable = (error: unknown): never => {
    throw new CrewfloorError("unavailable", `Cannot write ${file} (${reasonOf(error)}).`);
  };
  const draft = `${file}.${process.pid}.draft`;
  const handle = await open(draft, "wx", 0o600).catch(unwritable);
  process.once("exit", () => rmSync(draft, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(130));

  async function* written(bytes: Bytes): Bytes {
    for await (const chunk of bytes) {
      await handle.appendFile(chunk).catch(unwritable);
      yield chunk;
    }
  }
  try {
    const header = await withBackupSource(flags, (bytes) => checkBackup(written(bytes), showProgress("Backing up")));
    await handle.sync().catch(unwritable);
    await rename(draft, file).catch(unwritable);
    await syncPath(dirname(file));
    return header;
  } finally {
    await handle.close();
  }
}

export async function takeBackup(path: string, flags: BackupFlags): Promise<void> {
  const file = resolve(path);
  if (existsSync(file) && !statSync(file).isFile()) {
    throw new CrewfloorError("invalid_request", `${file} is not a regular file; name a file to write.`);
  }
  if (existsSync(file) && !flags.force) {
    throw new CrewfloorError("conflict", `${file} exists; choose another name, or replace it with --force.`);
  }
  const header = await save(file, flags);
  console.log(flags.json ? contentsAsJson(file, header) : `Backed up ${describeContents(header)} to ${file}.`);
}
