import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Bytes, checkBackup } from "@/db/backup/read-backup";
import { restoreBackup } from "@/db/backup/restore-backup";
import { reasonOf } from "@/db/failures";
import { CrewfloorError, isCrewfloorError } from "@/lib/contract";
import { readConfig } from "@/lib/runtime/config";
import { withUnmigratedDatabase } from "@/lib/runtime/open-store";
import { migrationsFolder } from "@/lib/runtime/package-root";
import { contentsAsJson, describeContents, showProgress } from "./report";

async function* read(file: string): Bytes {
  try {
    // It is read twice, which a pipe does not allow.
    if (!(await stat(file)).isFile()) throw new Error("it is not a regular file");
    yield* createReadStream(file);
  } catch (error) {
    throw new CrewfloorError("not_found", `Cannot read ${file} (${reasonOf(error)}).`);
  }
}

export async function restoreFile(path: string, flags: { dataDir?: string; json?: boolean }): Promise<void> {
  const file = resolve(path);
  const config = readConfig({ dataDir: flags.dataDir });
  // First the whole file, so that a bad one is refused before any database is created or touched.
  await checkBackup(read(file), showProgress("Checking"));
  const header = await withUnmigratedDatabase(config, (db) =>
    restoreBackup(db, migrationsFolder(), read(file), showProgress("Restoring")),
  ).catch((error: unknown) => {
    if (isCrewfloorError(error)) throw error;
    throw new CrewfloorError("unavailable", `The restore failed (${reasonOf(error)}); mend that, and run it again.`);
  });

  if (flags.json) return console.log(contentsAsJson(file, header));
  const place = config.databaseUrl ? "the database at DATABASE_URL" : config.dataDir;
  console.log(`Restored ${describeContents(header)}, as of ${header.created_at}, into ${place}.`);
  console.log(
    `Every token still works. Commands on this machine read the admin token from ${join(config.dataDir, "admin.token")}.`,
  );
}
