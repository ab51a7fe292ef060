import { integer, text, uuid } from "drizzle-orm/pg-core";
import { agents } from "./agents";
import { crewfloor, time } from "./columns";

/** One row, which lets every instance accept the same credentials. */
export const installation = crewfloor
  .table("installation", {
    id: integer().primaryKey().default(1),
    signing_key: text().notNull(),
    admin_token_hash: text().notNull(),
    created_at: time().notNull(),
  })
  .enableRLS();

/** In both tables a null `agent_id` is the installation's owner, and only a secret's hash is kept. */
export const loginLinks = crewfloor
  .table("login_links", {
    secret_hash: text().primaryKey(),
    agent_id: uuid().references(() => agents.id),
    office_slug: text(),
    expires_at: time().notNull(),
  })
  .enableRLS();

export const browserSessions = crewfloor
  .table("browser_sessions", {
    secret_hash: text().primaryKey(),
    agent_id: uuid().references(() => agents.id),
    expires_at: time().notNull(),
  })
  .enableRLS();
