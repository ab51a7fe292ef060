import { and, type Column, eq, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { jobs, messages, roomMessages, rooms, type SearchKind } from "@/db/schema";
import { ownedBy } from "@/db/statements";

/** The texts of one kind in one office, which all have their numbers from that office's log. */
export interface Shelf {
  officeId: string;
  kind: SearchKind;
}

/** The numbers above `after`, up to and with `through`. */
export interface Range {
  after: number;
  through: number;
}

export const NO_END: number = Number.MAX_SAFE_INTEGER;

interface Searched {
  table: PgTable;
  /** The table's `text_changed` trigger must name the same. */
  columns: Column[];
  /** Each way in which a row is an office's, with the number that it has there. `office` leads an index with `seq`. */
  owned(officeId: string): { where: SQL; seq: Column; office?: Column }[];
}

export const SEARCHED: Record<SearchKind, Searched> = {
  message: {
    table: messages,
    columns: [messages.content, messages.subject],
    owned: (officeId) => [
      { where: ownedBy(messages.office_id, officeId), seq: messages.seq, office: messages.office_id },
      {
        where: eq(messages.partner_office_id, officeId),
        seq: messages.partner_seq,
        office: messages.partner_office_id,
      },
    ],
  },
  post: {
    table: roomMessages,
    columns: [roomMessages.content],
    owned: (officeId) => [
      {
        where: sql`${roomMessages.session_id} in (select ${rooms.id} from ${rooms} where ${rooms.office_id} = ${officeId})`,
        seq: roomMessages.seq,
      },
    ],
  },
  job: {
    table: jobs,
    columns: [jobs.title, jobs.description, jobs.result],
    owned: (officeId) => [{ where: ownedBy(jobs.office_id, officeId), seq: jobs.seq, office: jobs.office_id }],
  },
};

export function inRange(seq: Column, { after, through }: Range): SQL | undefined {
  return and(
    after > 0 ? sql`${seq} > ${after}::bigint` : undefined,
    through < NO_END ? sql`${seq} <= ${through}::bigint` : undefined,
  );
}

/**
 * `inRange` for a selection with no order or limit. The statistics mix the numbers of every office, so the planner is
 * shown neither end, and then takes the range to be short.
 */
export function inHiddenRange(seq: Column, { after, through }: Range): SQL {
  return sql`${seq} > (select ${after}::bigint) and ${seq} <= (select ${through}::bigint)`;
}

/** Selects `seq` and `value` for the first rows of a range. */
export function selectFirst({ officeId, kind }: Shelf, range: Range, value: SQL, limit: number): SQL {
  const { table, owned } = SEARCHED[kind];
  const parts = owned(officeId).map(
    ({ where, seq }) => sql`(select ${seq} as seq, ${value} as value from ${table}
      where ${and(where, inRange(seq, range))} order by ${seq} limit ${limit})`,
  );
  return sql`select seq::float8, value from (${sql.join(parts, sql` union all `)}) texts order by texts.seq limit ${limit}`;
}

/** Selections of the addresses of a shelf's rows that meet a condition. */
export function selectAddresses({ officeId, kind }: Shelf, condition: (seq: Column) => SQL | undefined): SQL[] {
  const { table, owned } = SEARCHED[kind];
  return owned(officeId).map(({ where, seq }) => sql`select ctid from ${table} where ${and(where, condition(seq))}`);
}

/** The same for the rows that have these numbers. It is one lookup a number, whatever the planner believes of the office. */
export function selectNumbered({ officeId, kind }: Shelf, numbers: number[]): SQL[] {
  const { table, owned } = SEARCHED[kind];
  return owned(officeId).map(
    ({ where, seq, office }) => sql`select address
      from unnest((select ${`{${numbers.join(",")}}`}::text::bigint[])) as wanted (seq), lateral (
        select ctid as address from ${table}
        where ${seq} = wanted.seq and ${office ? ownedBy(office, officeId) : sql`(${where}) is true`} offset 0
      ) found`,
  );
}
