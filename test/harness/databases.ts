import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sql } from "drizzle-orm";
import { inject } from "vitest";
import { rowsOf } from "@/db/database";
import { openPostgres } from "@/db/postgres";
import type { Store } from "@/db/store";
import { migrationsFolder, packageRoot } from "@/lib/runtime/package-root";
import manifest from "../../package.json";
import { createDatabase } from "../services/postgres";

export interface TestDatabase {
  store: Store;
  /** Set on Postgres. */
  url: string | undefined;
  /** Hands it back, for the next server in this worker. */
  release(): void;
}

const free: TestDatabase[] = [];

/** Creating a cluster takes PGlite many seconds, so an empty one is kept between runs. */
async function openInMemory(): Promise<Store> {
  const [{ PGlite }, { storeOn }] = await Promise.all([import("@electric-sql/pglite"), import("@/db/pglite")]);
  const template = join(packageRoot(), `.cache/pglite-${manifest.dependencies["@electric-sql/pglite"]}.tar`);
  const cached = existsSync(template);
  const pglite = await PGlite.create(cached ? { loadDataDir: new Blob([readFileSync(template)]) } : {});
  if (!cached) {
    mkdirSync(dirname(template), { recursive: true });
    writeFileSync(`${template}.${process.pid}`, Buffer.from(await (await pglite.dumpDataDir("none")).arrayBuffer()));
    renameSync(`${template}.${process.pid}`, template);
  }
  return storeOn(pglite, migrationsFolder());
}

async function empty({ db }: Store): Promise<void> {
  const [tables] = await rowsOf<{ names: string }>(
    db,
    sql`select string_agg(format('crewfloor.%I', tablename), ', ') as names
        from pg_tables where schemaname = 'crewfloor' and tablename <> 'migrations'`,
  );
  await db.execute(sql.raw(`truncate ${tables?.names}`));
}

/** An empty, migrated database of the kind that this vitest project runs on. */
export async function takeDatabase(): Promise<TestDatabase> {
  const used = free.pop();
  if (used) {
    await empty(used.store);
    return used;
  }
  const serverUrl = inject("postgresUrl");
  const url = serverUrl && (await createDatabase(serverUrl));
  const store = url ? await openPostgres({ url, poolSize: 10, migrations: migrationsFolder() }) : await openInMemory();
  const database: TestDatabase = { store, url, release: () => void free.push(database) };
  return database;
}
