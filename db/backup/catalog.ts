import { type SQL, sql } from "drizzle-orm";
import { type Database, rowsOf } from "../database";

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
  /** The tables that its foreign keys point at. */
  parents: string[];
}

export function tableName({ name }: { name: string }): SQL {
  return sql`crewfloor.${sql.identifier(name)}`;
}

/**
 * Every table of data, parents first. It comes from the database and not from the Drizzle schema, so that no table can
 * be forgotten, and so that it also describes a database of an older release. The search index is no data: it is built again
 * after a restore.
 */
export async function listTables(db: Database): Promise<Table[]> {
  const tables = await rowsOf<Table>(
    db,
    sql`select t.relname::text as name,
          (select json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum)
             from pg_attribute where attrelid = t.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns,
          (select coalesce(json_agg(parent.relname), '[]')
             from pg_constraint join pg_class parent on parent.oid = confrelid
            where conrelid = t.oid and confrelid <> t.oid) as parents
        from pg_class t join pg_namespace n on n.oid = t.relnamespace
        where n.nspname = 'crewfloor' and t.relkind = 'r' and t.relname not in ('migrations', 'search_segments', 'search_pages')
        order by 1`,
  );
  const ordered = new Map<string, Table>();
  while (ordered.size < tables.length) {
    const next = tables.find(({ name, parents }) => !ordered.has(name) && parents.every((each) => ordered.has(each)));
    if (!next) throw new Error("The tables' foreign keys form a cycle, so no order can restore them.");
    ordered.set(next.name, next);
  }
  return [...ordered.values()];
}

export async function countRows(db: Database, table: Table): Promise<number> {
  const [row] = await rowsOf<{ count: string }>(db, sql`select count(*)::text as count from ${tableName(table)}`);
  return Number(row?.count);
}
