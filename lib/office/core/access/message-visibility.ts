import { and, type Column, eq, isNull, ne, not, or, type SQL, sql } from "drizzle-orm";
import { deliveries, messages } from "@/db/schema";
import { filteredTo, ownedBy } from "@/db/statements";
import type { Member } from "../members/member";
import { isEnclosed } from "./reachability";

export function inOffice(officeId: string): SQL | undefined {
  return or(ownedBy(messages.office_id, officeId), eq(messages.partner_office_id, officeId));
}

/** Of delivery `d`: the chain limit is holding it, or was when it was withdrawn. */
const keptBack: SQL = sql`(d.state = 'held' or d.withheld)`;

/** Messages that have reached this member. */
function deliveredTo(agentId: string): SQL {
  return sql`exists (
    select from ${deliveries} d where d.message_id = ${messages.id} and d.agent_id = ${agentId} and not ${keptBack}
  )`;
}

/** Whether the chain limit is holding a message. `offset 0` has it looked up for each one, and never joined. */
export function isHeld(messageId: Column | SQL = messages.id): SQL {
  return sql`exists (
    select from ${deliveries} d where d.message_id = ${messageId} and ${filteredTo(sql`d.state`, "held")} offset 0
  )`;
}

/** People read all of their office's messages. An agent reads its own, and broadcasts from those that it can reach. */
export function readableMessages(reader: Member): SQL | undefined {
  if (reader.kind !== "agent") return undefined;
  const fromOwnSandbox = reader.sandbox_id ? eq(messages.from_sandbox_id, reader.sandbox_id) : undefined;
  const fromReachable = or(
    fromOwnSandbox,
    isEnclosed(reader) ? ne(messages.from_kind, "agent") : not(messages.from_enclosed),
  );
  const wentOut = sql`not exists (select from ${deliveries} d where d.message_id = ${messages.id} and ${keptBack})`;
  return or(
    eq(messages.from_agent_id, reader.id),
    deliveredTo(reader.id),
    and(isNull(messages.to_agent_id), isNull(messages.topic), fromReachable, wentOut),
  );
}
