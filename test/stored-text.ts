import { inflateRawSync } from "node:zlib";
import { is, sql, Table } from "drizzle-orm";
import { rowsOf } from "@/db/database";
import * as schema from "@/db/schema";
import type { TestServer } from "./harness";

/** The tables in which any row holds `text`, as text or as bytes. A long result that 0.1.0 deflated is looked into. */
export async function tablesHolding({ services: { db } }: TestServer, text: string): Promise<string[]> {
  const searches = Object.entries(schema)
    .filter(([, table]) => is(table, Table))
    .map(
      ([name, table]) => sql`select ${name}::text as name where exists (
        select from ${table} t, unnest(array[${text}::text, ${Buffer.from(text).toString("hex")}::text]) spelling
        where strpos(to_json(t.*)::text, spelling) > 0
      )`,
    );
  const found = (await rowsOf<{ name: string }>(db, sql.join(searches, sql` union all `))).map(({ name }) => name);

  const { idempotencyKeys } = schema;
  const deflated = await db
    .select({ result: idempotencyKeys.result })
    .from(idempotencyKeys)
    .where(sql`${idempotencyKeys.result}::text ~ '^"[A-Za-z0-9+/=]{200,}"$'`);
  if (deflated.some(({ result }) => inflateRawSync(Buffer.from(String(result), "base64")).includes(text)))
    found.push("idempotencyKeys");
  return [...new Set(found)].sort();
}
