import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import type { Prepared } from "@/db/prepared";
import { rowReader } from "@/db/row-reader";
import { type AgentRow, agents, offices, sandboxes } from "@/db/schema";
import type { Isolation } from "@/lib/contract";
import { invalid } from "../refusals";

/** An agent, a person or `system`, with what the rules need to know of its office and sandbox. */
export interface Member extends Omit<AgentRow, "system_prompt"> {
  office_slug: string;
  sandbox: string | null;
  isolation: Isolation | null;
}

// A prompt may be 256 KiB, and a roster is read for every write.
const { system_prompt: _, ...agentColumns } = getTableColumns(agents);

export const memberColumns = {
  ...agentColumns,
  office_slug: offices.slug,
  sandbox: sandboxes.name,
  isolation: sandboxes.isolation,
};

/** The tables behind `memberColumns`. */
export const memberTables: SQL = sql`${agents}
  join ${offices} on ${offices.id} = ${agents.office_id} left join ${sandboxes} on ${sandboxes.id} = ${agents.sandbox_id}`;

const readMembers = rowReader<Member>(memberColumns);

export function selectMembers(db: Database, where: SQL): Promise<Member[]> {
  return readMembers(
    db,
    (columns) => sql`select ${columns} from ${memberTables} where ${where} order by ${agents.seq}`,
  );
}

/** Everyone who is or was in an office, oldest first. */
export const selectEveryone: Prepared<{ officeId: string }, Member> = readMembers.prepare(
  (columns, { officeId }) =>
    sql`select ${columns} from ${memberTables} where ${agents.office_id} = ${officeId} order by ${agents.seq}`,
);

/** An office with more members than this is not read whole unless a verb needs all of it. */
export const SMALL_OFFICE = 64;

/** `selectEveryone` for a small office, and nobody for a large one. */
export const selectEveryoneIfFew: Prepared<{ officeId: string }, Member> = readMembers.prepare(
  (columns, { officeId }) => sql`select ${columns} from ${memberTables} where ${agents.office_id} = ${officeId}
    and not exists (select from ${agents} a where a.office_id = ${officeId} offset ${sql.raw(String(SMALL_OFFICE))})
    order by ${agents.seq}`,
);

export const selectMember: Prepared<{ id: string }, Member> = readMembers.prepare(
  (columns, { id }) => sql`select ${columns} from ${memberTables} where ${agents.id} = ${id}`,
);

/** The present member that has a handle, and whoever has an id. */
export const selectNamed: Prepared<{ officeId: string; key: string; id: string | null }, Member> = readMembers.prepare(
  (columns, { officeId, key, id }) => sql`select ${columns} from ${memberTables} where ${agents.id} = any(array[
    ${id}::uuid,
    (select a.id from ${agents} a where a.office_id = ${officeId} and a.handle_key = ${key} and a.removed_at is null)
  ]) order by ${agents.seq}`,
);

/** How a member is written in the given office: its handle at home, `slug/handle` elsewhere. */
export function addressOf(member: Member, inOfficeId: string): string {
  return member.office_id === inOfficeId ? member.handle : `${member.office_slug}/${member.handle}`;
}

/** The human who stands for the installation's owner in an office. */
export function isLead(member: Member): boolean {
  return member.handle_key === "lead";
}

export function canAnswer({ access }: Pick<Member, "access">): boolean {
  return access !== "viewer";
}

/** What is asked of a viewer would stay open for ever. */
export function requireCanAnswer(member: Member): void {
  if (canAnswer(member)) return;
  throw invalid(
    `@${member.handle} is a viewer, and so cannot answer. Ask someone else, or have an admin raise its access.`,
  );
}
