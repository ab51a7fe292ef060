import type { Query } from "drizzle-orm";
import type { Database } from "@/db/database";
import type { HolderKind, JobRow, MessageRow, RequestRow } from "@/db/schema";
import type { EventData, EventType } from "@/lib/contract";
import { Directory } from "./directory";
import type { Member } from "./members/member";
import type { OfficeState } from "./offices/office-state";

/** What the rules read from: one office, one actor and one moment. */
export interface Scope {
  db: Database;
  now: Date;
  office: OfficeState;
  actor: Member;
  directory: Directory;
}

export interface Audience {
  /** The members that the event concerns: the only agents that may read it, and those whom it wakes. Null lets all read. */
  readers: string[] | null;
  channels: string[];
  /** The message, room or proposal whose text it carries, so that retention can find it. */
  messageId?: string;
}

/** For an event that no agent reads. */
export const PEOPLE_ONLY: Audience = { readers: [], channels: [] };

/** What became of a request: its response, or a sentence on why it has none. */
export type Ending = { response: MessageRow } | { why: string };

/** How mail tells the layers above it, which it may not import. Each runs in the transaction that caused it. */
export interface Listeners {
  requestEnded(tx: Tx, request: RequestRow, ending: Ending): Promise<void>;
  /** Nobody wants the work that these messages began any more. */
  tasksCancelled(tx: Tx, taskIds: Iterable<string>): Promise<void>;
  /** Mail of these tasks has gone back to its inbox, to be handed out again. */
  mailReturned(tx: Tx, taskIds: string[]): void;
  /** A job has been through a transition. What follows from that is more transitions, so the table cannot import it. */
  jobMoved(tx: Tx, before: JobRow, after: JobRow): void;
  /** Whether the actor can read at least one of these, and so the files that are attached to it. It writes nothing. */
  canReadAny: Record<HolderKind, (scope: Scope, ids: string[]) => Promise<boolean>>;
}

/** A scope inside a transaction that holds the office's lock. */
export interface Tx extends Scope {
  listeners: Listeners;
  /** Appends an event to this office's log. It commits with the change, or not at all. */
  emit<Type extends EventType>(type: Type, data: EventData[Type], audience: Audience): void;
  /** The number that this office's next event will get. */
  nextSeq(): number;
  /** Frees the memory of the events so far, if it is large. A loop that loads and announces many resources calls it. */
  storeLargeEvents(): Promise<void>;
  /**
   * Runs `work` when the verb has done the rest, and so on settled state, before the commit. Of several with one key in
   * one office, only the last runs.
   */
  defer(key: string, work: () => Promise<void>): void;
  /** Adds a write that nothing in this transaction reads to the statement that appends its events. */
  withEvents(write: Query | undefined): void;
  /** The same transaction in another office. If that office is not locked yet, the whole write starts again with it. */
  in(officeId: string): Tx;
  /** The same transaction, acting as another of the callers that share it. */
  as(actor: Member): Tx;
}

/** A scope for a verb that changes nothing, and so takes no lock. */
export function reading(ctx: Pick<Scope, "db" | "office" | "actor"> & { clock: { now(): Date } }): Scope {
  const { db, office, actor } = ctx;
  return { db, office, actor, now: ctx.clock.now(), directory: new Directory(db, [office]) };
}

/** The transaction in each of the given offices, once each. */
export function inEach(tx: Tx, ...officeIds: (string | null)[]): Tx[] {
  return officeIds.filter((id, i): id is string => id !== null && officeIds.indexOf(id) === i).map(tx.in);
}
