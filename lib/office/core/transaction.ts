import { type Query, sql } from "drizzle-orm";
import { writeAll } from "@/db/bulk-writes";
import type { Database } from "@/db/database";
import { rowReader } from "@/db/row-reader";
import { type EventRow, type OfficeRow, offices } from "@/db/schema";
import { anyOf, idList } from "@/db/statements";
import type { Services } from "./context";
import { Directory } from "./directory";
import type { Member } from "./members/member";
import { appendingEvents } from "./offices/event-log";
import { officeState } from "./offices/office-state";
import { storingLargeEvents } from "./offices/store-large-events";
import type { Tx } from "./scope";

/** Unwinds a write that has found another office to lock. Locks are only ever taken together, in id order. */
class NeedsOffice extends Error {
  constructor(readonly officeId: string) {
    super("The write touches an office that it has not locked.");
  }
}

/** `no key update` is the weakest lock that excludes other writers; it leaves foreign-key checks free. */
const lockOffices = rowReader<OfficeRow>(offices).prepare<{ ids: string }>(
  (columns, { ids }) =>
    sql`select ${columns} from ${offices} where ${anyOf(offices.id, ids)} order by id for no key update`,
);

export interface Unit<Result> {
  officeId: string;
  /** Runs first, for a write that creates its own office. */
  prepare?(db: Database): Promise<void>;
  /** Runs under the lock, so it sees a removal or a demotion that has just committed. */
  actor(directory: Directory, db: Database): Promise<Member>;
  /** May run more than once, so it must change nothing outside the transaction. */
  work(tx: Tx): Promise<Result>;
}

/**
 * One writer an office at a time. The office's row is locked first, and state and events commit together, so event
 * numbers have no gaps, commit in order, and no verb needs another lock to settle a race.
 */
export async function transact<Result>(services: Services, unit: Unit<Result>): Promise<Result> {
  const officeIds = new Set([unit.officeId]);
  for (;;) {
    const logs = new Map<string, EventRow[]>();
    try {
      const result = await services.db.transaction((db) => attempt({ ...services, db }, unit, officeIds, logs));
      for (const [officeId, log] of logs) if (log.length > 0) services.signals.committed(officeId, log);
      // Lets open streams write the news before this process turns to the caller's answer.
      await new Promise(setImmediate);
      return result;
    } catch (error) {
      if (!(error instanceof NeedsOffice) || officeIds.has(error.officeId)) throw error;
      officeIds.add(error.officeId);
    }
  }
}

async function attempt<Result>(
  { db, clock, listeners }: Services,
  unit: Unit<Result>,
  officeIds: Set<string>,
  logs: Map<string, EventRow[]>,
): Promise<Result> {
  await unit.prepare?.(db);
  const directory = new Directory(db, []);
  // One round trip. The roster is read second, and so once the lock is held.
  const [rows] = await Promise.all([lockOffices(db, { ids: idList(officeIds) }), directory.readAhead(unit.officeId)]);
  const locked = rows.map((row) => directory.remember(officeState(row)));
  const caller = await unit.actor(directory, db);
  const now = clock.now();

  for (const { id } of locked) logs.set(id, []);
  const stores = [...logs.values()].map((log) => storingLargeEvents(db, log));
  async function storeLargeEvents(): Promise<void> {
    for (const store of stores) await store();
  }

  const deferred = new Map<string, () => Promise<void>>();
  const closing: (Query | undefined)[] = [];

  function scope(officeId: string, actor: Member): Tx {
    const [office, log] = [locked.find(({ id }) => id === officeId), logs.get(officeId)];
    if (!office || !log) throw new NeedsOffice(officeId);
    const nextSeq = (): number => office.last_seq + log.length + 1;
    const emit: Tx["emit"] = (type, data, { readers, channels, messageId = null }) => {
      log.push({
        office_id: officeId,
        seq: nextSeq(),
        type,
        channels,
        readers,
        actor_id: actor.id,
        message_id: messageId,
        data,
        created_at: now,
      });
    };
    const tx: Tx = {
      db,
      now,
      office,
      actor,
      directory,
      listeners,
      emit,
      nextSeq,
      storeLargeEvents,
      defer(key, work) {
        deferred.delete(`${officeId}/${key}`);
        deferred.set(`${officeId}/${key}`, work);
      },
      withEvents: (write) => void closing.push(write),
      in: (id) => (id === officeId ? tx : scope(id, actor)),
      as: (other) => (other === actor ? tx : scope(officeId, other)),
    };
    return tx;
  }

  const result = await unit.work(scope(unit.officeId, caller));
  // The loop also meets what is deferred while it runs.
  for (const [key, work] of deferred) {
    deferred.delete(key);
    await work();
  }
  await storeLargeEvents();
  await writeAll(db, [...closing, ...[...logs.values()].flatMap(appendingEvents)]);
  return result;
}
