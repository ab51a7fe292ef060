import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { sql, TransactionRollbackError } from "drizzle-orm";
import { expect, test } from "vitest";
import { rowsOf } from "@/db/database";
import { channel } from "@/lib/contract";
import { useTestServer } from "../harness";

const server = useTestServer();

const POLICY = readFileSync(new URL("../../docs/supabase-realtime.sql", import.meta.url), "utf8");

/** As much of Supabase's own schemas as the policy touches. Realtime sets the topic and the user, then tries a read. */
const SUPABASE = `
  create role authenticated;
  create schema auth;
  create table auth.users (id uuid, email text, email_confirmed_at timestamptz);
  create function auth.uid() returns uuid return current_setting('request.jwt.claim.sub')::uuid;
  create schema realtime;
  create function realtime.topic() returns text return current_setting('realtime.topic');
  create table realtime.messages (extension text);
  insert into realtime.messages values ('broadcast'), ('presence');
  alter table realtime.messages enable row level security;
  grant usage on schema realtime to authenticated;
  grant all on realtime.messages to authenticated;`;

test("the Realtime policy admits an office's confirmed people to its channels, and nobody else", async () => {
  const [office, other] = [await server.office(), await server.office()];
  const agent = await office.agent("ada");
  const room = await agent.openRoom({ title: "Design", participants: ["ada"] });
  for (const name of ["member", "unconfirmed"]) await office.member(name, "viewer", { email: `${name}@example.com` });
  await office.lead.removeMember((await office.member("removed", "admin", { email: "removed@example.com" })).id);
  await other.member("outsider", "admin", { email: "outsider@example.com" });
  const own = [channel.agent(agent.id), channel.office(office.id), channel.room(room.id)];
  const odd = ["", "agent:nonsense", `office:${office.id}`, `collab:${office.id}`, channel.agent(randomUUID())];

  const admitted: Record<string, string[]> = {};
  const trial = server.services.db.transaction(async (tx) => {
    await tx.execute(sql.raw(`do $script$ begin ${SUPABASE} ${POLICY} ${POLICY} end $script$`));
    for (const name of ["member", "unconfirmed", "removed", "outsider"]) {
      const [id, confirmed] = [randomUUID(), name === "unconfirmed" ? null : "2030-01-01"];
      await tx.execute(sql`insert into auth.users values (${id}, ${`${name}@Example.com`}, ${confirmed})`);
      await tx.execute(sql`set local role authenticated`);
      admitted[name] = [];
      for (const topic of [...own, ...odd]) {
        await tx.execute(
          sql`select set_config('request.jwt.claim.sub', ${id}, true), set_config('realtime.topic', ${topic}, true)`,
        );
        admitted[name].push(...(await rowsOf(tx, sql`select from realtime.messages`)).map(() => topic));
      }
      for (const statement of [
        sql`insert into realtime.messages values ('broadcast')`,
        sql`select from crewfloor.events`,
      ]) {
        await expect(tx.transaction((inner) => inner.execute(statement))).rejects.toMatchObject({
          cause: { code: "42501" },
        });
      }
      await tx.execute(sql`reset role`);
    }
    tx.rollback();
  });

  await expect(trial).rejects.toThrow(TransactionRollbackError);
  expect(admitted).toEqual({ member: own, unconfirmed: [], removed: [], outsider: [] });
});
