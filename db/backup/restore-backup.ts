import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { CrewfloorError } from "../../lib/contract";
import { type Database, rowsOf } from "../database";
import { migrate } from "../migrate";
import { listTables, type Table, tableName } from "./catalog";
import type { Header, OnProgress } from "./format";
import { type Batch, type Bytes, fromNewerRelease, openBackup } from "./read-backup";

async function requireEmpty(tx: Database): Promise<void> {
  for (const table of await listTables(tx)) {
    if ((await rowsOf(tx, sql`select from ${tableName(table)} limit 1`)).length === 0) continue;
    throw new CrewfloorError(
      "conflict",
      "This database already holds Crewfloor data. Restore into a new data directory or database, before its first start.",
    );
  }
}

/** Types come from the database. The file supplies only names, which must be the schema's, and values. */
async function insert(tx: Database, schema: Table[], { table, lines }: Batch): Promise<void> {
  const known = schema.find(({ name }) => name === table.name)?.columns;
  const values = table.columns.map((column, index) => {
    const type = known?.find(({ name }) => name === column)?.type;
    if (type) return sql.raw(`(line ->> ${index})::${type}`);
    throw new CrewfloorError("conflict", `The backup has ${table.name}.${column}, which this release does not know.`);
  });
  const names = table.columns.map((name) => sql.identifier(name));
  await tx.execute(sql`insert into ${tableName(table)} (${sql.join(names, sql`, `)})
    select ${sql.join(values, sql`, `)} from jsonb_array_elements(${`[${lines.join(",")}]`}::text::jsonb) as line`);
}

/**
 * All or nothing. The rows go into the schema of the release that wrote them, which is then migrated like any other
 * database. The migration lock keeps a server that starts meanwhile waiting.
 */
export function restoreBackup(
  db: Database,
  migrationsFolder: string,
  bytes: Bytes,
  onProgress?: OnProgress,
): Promise<Header> {
  return db.transaction(async (tx) => {
    const { header, batches } = await openBackup(bytes, onProgress);
    if (header.migrations > readMigrationFiles({ migrationsFolder }).length) throw fromNewerRelease();
    await tx.execute(sql`set local idle_in_transaction_session_timeout = 0`);
    await tx.execute(sql`set local statement_timeout = 0`);
    await migrate(tx, migrationsFolder, { upTo: header.migrations });
    await requireEmpty(tx);

    const schema = await listTables(tx);
    // The backup already holds all that triggers derived from its rows.
    for (const table of schema) await tx.execute(sql`alter table ${tableName(table)} disable trigger user`);
    for await (const batch of batches) await insert(tx, schema, batch);
    for (const table of schema) await tx.execute(sql`alter table ${tableName(table)} enable trigger user`);
    await migrate(tx, migrationsFolder);
    for (const table of await listTables(tx)) await tx.execute(sql`analyze ${tableName(table)}`);
    return header;
  });
}
