import { existsSync, readFileSync, renameSync, rmSync, statfsSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { CrewfloorError } from "../lib/contract";
import type { Database } from "./database";
import { migrate } from "./migrate";
import { startEngine } from "./pglite-engine";
import { maintenanceFor } from "./pglite-maintenance";
import type { Store } from "./store";
import { syncPath, syncTree } from "./sync-files";

/** The Postgres inside the pinned PGlite. It cannot read another's files. */
export const PGLITE_POSTGRES_VERSION = "19";

/** Postgres panics if it cannot begin a new 16 MiB log file, so writes are refused while there is still room for one. */
const RESERVE_BYTES = 32 * 1024 * 1024;

export interface PgliteOptions {
  /** The caller must hold its lock: two openers corrupt it. */
  directory: string;
  /** Without them it is opened as it is. */
  migrations: string | undefined;
  onCreate?: (() => void) | undefined;
  onPanic(reason: string): never;
}

/** Made elsewhere and renamed in, so that a first start that is killed leaves no half of a database. */
async function create(directory: string): Promise<void> {
  const draft = `${directory}.draft`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await syncTree(draft);
  renameSync(draft, directory);
  await syncPath(dirname(directory));
}

function requireOwnVersion(directory: string): void {
  const file = join(directory, "PG_VERSION");
  if (!existsSync(file)) {
    throw new CrewfloorError(
      "conflict",
      `${directory} holds no database; move it away, or restore a backup elsewhere.`,
    );
  }
  const version = readFileSync(file, "utf8").trim();
  if (version === PGLITE_POSTGRES_VERSION) return;
  throw new CrewfloorError(
    "conflict",
    `${directory} is from Postgres ${version} and this release embeds ${PGLITE_POSTGRES_VERSION}; run "crewfloor backup" with the release that wrote it, then "crewfloor restore" into an empty data directory with this one.`,
  );
}

function requireRoom(directory: string): void {
  const { bavail, bsize } = statfsSync(directory);
  if (bavail * bsize >= RESERVE_BYTES) return;
  const message = `The disk that holds ${directory} is full; keep at least ${RESERVE_BYTES / 1024 / 1024} MiB free.`;
  throw Object.assign(new Error(message), { code: "ENOSPC" });
}

/** Refuses what `openPglite` would refuse at a glance, and opens nothing. */
export function checkPglite(directory: string): void {
  if (existsSync(dirname(directory))) requireRoom(dirname(directory));
  if (existsSync(directory)) requireOwnVersion(directory);
}

export async function storeOn(pglite: PGlite, migrations: string | undefined): Promise<Store> {
  const db = drizzle(pglite) as unknown as Database;
  try {
    if (migrations) await migrate(db, migrations);
  } catch (error) {
    await pglite.close();
    throw error;
  }
  return {
    kind: "pglite",
    db,
    maintain: maintenanceFor(pglite),
    close: () => pglite.close(),
  };
}

export async function openPglite({ directory, migrations, onCreate, onPanic }: PgliteOptions): Promise<Store> {
  checkPglite(directory);
  if (!existsSync(directory)) {
    onCreate?.();
    await create(directory);
  }
  const store = await storeOn(await startEngine(directory, onPanic), migrations);
  const transaction = store.db.transaction.bind(store.db);
  store.db.transaction = async (work, config) => {
    if (config?.accessMode !== "read only") requireRoom(directory);
    return transaction(work, config);
  };
  return store;
}
