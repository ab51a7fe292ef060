import { eq } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type EventRow, events, offices } from "@/db/schema";
import { anyOf, insertAll } from "@/db/statements";
import type { Member } from "./agents/member";
import type { Services } from "./context";
import { Directory } from "./directory";
import { officeState } from "./offices/office-state";
import type { Tx } from "./scope";

/** Unwinds a write that has found another office to lock. Locks are only ever taken together, in id order. */
class NeedsOffice extends Error {
  constructor(readonly officeId: string) {
    super("The write touches an office that it has not locked.");
  }
}

export interface Unit<Result> {
  officeId: string;
  /** Runs first, for a write that creates its own office. */
  prepare?(db: Database): Promise<void>;
  /** Runs under the lock, so it sees a removal or a demotion that has just committed. */
  actor(directory: Directory): Promise<Member>;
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
      return result;
    } catch (error) {
      if (!(error instanceof NeedsOffice) || officeIds.has(error.officeId)) throw error;
      officeIds.add(error.officeId);
    }
  }
}

async function attempt<Result>(
  { db, clock }: Services,
  unit: Unit<Result>,
  officeIds: Set<string>,
  logs: Map<string, EventRow[]>,
): Promise<Result> {
  await unit.prepare?.(db);
  // `no key update` is the weakest lock that excludes other writers; it leaves foreign-key checks free.
  const rows = await db
    .select()
    .from(offices)
    .where(anyOf(offices.id, officeIds))
    .orderBy(offices.id)
    .for("no key update");
  const locked = rows.map(officeState);
  const directory = new Directory(db, locked);
  const actor = await unit.actor(directory);
  const now = clock.now();

  const scopes = new Map<string, Tx>();
  const scopeIn = (officeId: string): Tx => {
    const tx = scopes.get(officeId);
    if (!tx) throw new NeedsOffice(officeId);
    return tx;
  };
  for (const office of locked) {
    const log: EventRow[] = [];
    logs.set(office.id, log);
    const nextSeq = (): number => office.last_seq + log.length + 1;
    const emit: Tx["emit"] = (type, data, { readers, channels, messageId }) => {
      const row = { office_id: office.id, actor_id: actor.id, message_id: messageId ?? null, created_at: now };
      log.push({ ...row, seq: nextSeq(), type, data, readers, channels });
    };
    scopes.set(office.id, { db, now, office, actor, directory, emit, nextSeq, in: scopeIn });
  }

  const result = await unit.work(scopeIn(unit.officeId));

  for (const [officeId, log] of logs) {
    const last = log.at(-1);
    if (!last) continue;
    await insertAll(db, events, log);
    await db.update(offices).set({ last_seq: last.seq }).where(eq(offices.id, officeId));
  }
  return result;
}
