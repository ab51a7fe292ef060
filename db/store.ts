import type { Database } from "./database";

/** An open, migrated database. */
export interface Store {
  kind: "pglite" | "postgres";
  db: Database;
  /** Set where the database has no background work of its own. */
  maintain?(): Promise<void>;
  close(): Promise<void>;
}
