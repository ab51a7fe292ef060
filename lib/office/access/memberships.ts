import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "@/db/database";
import { rowReader } from "@/db/row-reader";
import { agents, type OfficeRow, offices, presence } from "@/db/schema";
import { anyOf, only } from "@/db/statements";
import { isUuid } from "@/lib/contract";
import { type Member, memberColumns, memberTables } from "../agents/member";
import type { Seen } from "../agents/presence";
import { coalesce } from "../coalesce";
import type { Principal } from "../context";

const host = alias(offices, "host");

/** The rows of `office_agents` that a principal acts as: one an office at most. */
export function membershipsOf(principal: Principal): SQL | undefined {
  switch (principal.kind) {
    case "owner":
      return eq(agents.handle_key, "lead");
    case "member":
      return eq(agents.id, principal.agentId);
    case "email":
      return and(eq(agents.email, principal.email), isNull(agents.removed_at));
  }
}

export interface Membership {
  actor: Member;
  home: OfficeRow;
  /** The office that the call names, if there is one of that name. */
  host: OfficeRow | null;
  seen: Seen;
}

const readMemberships = rowReader<Membership>({ actor: memberColumns, home: offices, host, seen: presence });

interface Wanted {
  principal: Principal;
  officeRef: string | undefined;
}

/** Every call begins here, so those that arrive together share one statement. */
const lookUp = coalesce<Wanted, Membership | undefined>({
  async serve(db, group) {
    const { principal, officeRef } = only(group).item;
    const idOf = ({ principal: caller }: Wanted): string | undefined =>
      caller.kind === "member" ? caller.agentId : undefined;
    let named = eq(host.id, agents.office_id);
    if (officeRef !== undefined)
      named = isUuid(officeRef) ? eq(host.id, officeRef) : eq(host.slug, officeRef.toLowerCase());
    const callers =
      principal.kind === "member"
        ? anyOf(
            agents.id,
            group.flatMap(({ item }) => idOf(item) ?? []),
          )
        : and(membershipsOf(principal), eq(host.id, agents.office_id));

    const rows = await readMemberships(
      db,
      (columns) => sql`select ${columns} from ${memberTables}
        join ${presence} on ${presence.agent_id} = ${agents.id} left join ${offices} ${host} on ${named} where ${callers}`,
    );
    for (const { item, resolve } of group) resolve(rows.find(({ actor }) => actor.id === (idOf(item) ?? actor.id)));
  },
});

/** Who a principal is in the named office. A member is found wherever it belongs, since it may come as a guest. */
export function findMembership(
  db: Database,
  principal: Principal,
  officeRef: string | undefined,
): Promise<Membership | undefined> {
  const key = JSON.stringify([principal.kind === "member" ? null : principal, officeRef]);
  return lookUp(db, key, { principal, officeRef });
}
