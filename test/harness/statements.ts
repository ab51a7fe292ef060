import { NodePgSession } from "drizzle-orm/node-postgres";
import { PgliteSession } from "drizzle-orm/pglite";
import { vi } from "vitest";

export interface Statement {
  sql: string;
  params: unknown[];
  /** Set if it is prepared. */
  name: string | undefined;
}

/** The statements that this process sends while `act` runs. `begin` and `commit` are not among them. */
export async function statementsOf(act: () => Promise<unknown>): Promise<Statement[]> {
  const spies = [vi.spyOn(NodePgSession.prototype, "prepareQuery"), vi.spyOn(PgliteSession.prototype, "prepareQuery")];
  try {
    await act();
    // Signals leave in their own time, and whether a caller is noted as seen depends on the time since its last call.
    return spies
      .flatMap(({ mock }) => mock.calls.map(([{ sql, params }, , name]) => ({ sql, params, name })))
      .filter(({ sql }) => !/pg_notify|last_seen_at =/.test(sql));
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

interface Plan {
  "Actual Rows": number;
  "Rows Removed by Filter"?: number;
  "Actual Loops": number;
  Plans?: Plan[];
}

/** The most rows that any one step of a plan went through. */
export function widestStep(plan: Plan): number {
  const rows = (plan["Actual Rows"] + (plan["Rows Removed by Filter"] ?? 0)) * plan["Actual Loops"];
  return Math.max(rows, ...(plan.Plans ?? []).map(widestStep));
}
