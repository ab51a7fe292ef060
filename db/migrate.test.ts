import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { migrationsFolder } from "@/lib/runtime/package-root";
import { useTestServer } from "@/test/harness";
import { rowsOf } from "./database";
import { migrate } from "./migrate";

const server = useTestServer();

test("a second start applies nothing", async () => {
  expect(await migrate(server.services.db, migrationsFolder())).toBe(0);
});

test("data from a newer release is refused, with the way forward", async () => {
  const { db } = server.services;
  await db.execute(sql`insert into crewfloor.migrations values (9999999999999)`);
  onTestFinished(async () => void (await db.execute(sql`delete from crewfloor.migrations where id = 9999999999999`)));
  await expect(migrate(db, migrationsFolder())).rejects.toThrow(/newer release.*install that release/);
});

test("every table is in one schema, with row security on and nothing granted", async () => {
  const tables = await rowsOf(
    server.services.db,
    sql`select distinct relnamespace::regnamespace::text as schema, relrowsecurity as secured, relacl::text as grants
        from pg_class where relkind = 'r' and relnamespace::regnamespace::text not in ('pg_catalog', 'information_schema')`,
  );
  expect(tables).toEqual([{ schema: "crewfloor", secured: true, grants: null }]);
});
