import { PgDialect } from "drizzle-orm/pg-core";
import { vi } from "vitest";

export interface Statement {
  sql: string;
  params: unknown[];
}

/** The statements that this process builds while `act` runs. `begin` and `commit` are not among them. */
export async function statementsOf(act: () => Promise<unknown>): Promise<Statement[]> {
  const built = vi.spyOn(PgDialect.prototype, "sqlToQuery");
  try {
    await act();
    // Signals leave in their own time, and whether a caller is noted as seen depends on the time since its last call.
    return built.mock.results
      .map(({ value }) => value as Statement)
      .filter(({ sql }) => !/pg_notify|last_seen_at =/.test(sql));
  } finally {
    built.mockRestore();
  }
}
