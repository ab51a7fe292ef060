import { and, eq, lte, sql } from "drizzle-orm";
import { rowsOf } from "@/db/database";
import { deliveries, offices, requests, turns } from "@/db/schema";
import { oneOf } from "@/db/statements";
import type { Services } from "../context";
import { failAttempt } from "../deliveries/fail-attempt";
import { selectDeliveries } from "../deliveries/transitions";
import { selectRequests } from "../requests/request-state";
import { timeOut } from "../requests/time-out";
import type { Tx } from "../scope";
import { abandonTurn } from "../turns/fail-turn";
import { isLive } from "../turns/turn-state";
import { writeAsSystem } from "../write";

/** Rows of each kind for one transaction, so that a backlog never holds an office's lock for long. */
const BATCH = 200;

/** An archived office is read-only for sweeps too. */
const timers = sql`(
  select office_id, lease_expires_at as due_at from ${deliveries} where state = 'leased' and lease_expires_at is not null
  union all
  select office_id, lease_expires_at from ${turns} where status = 'live'
  union all
  select office_id, due_at from ${requests} where due_at is not null and outcome = 'pending' and open
) timers join ${offices} o on o.id = timers.office_id and o.status <> 'archived'`;

/** Fires every lease and deadline that is due, and says when the next will be. Any instance may run it at any time. */
export async function sweep(services: Services): Promise<Date | null> {
  const failures = new Map<string, unknown>();
  for (;;) {
    const next = await rowsOf<{ office_id: string; due_ms: number }>(
      services.db,
      sql`select office_id, round(extract(epoch from min(due_at)) * 1000)::float8 as due_ms from ${timers} group by office_id order by due_ms`,
    );
    const now = services.clock.now().getTime();
    const due = next.filter(({ office_id, due_ms }) => due_ms <= now && !failures.has(office_id));
    if (due.length === 0) {
      if (failures.size > 0) throw [...failures.values()][0];
      return next[0] ? new Date(next[0].due_ms) : null;
    }
    // One office's fault must not stop the clocks of the others.
    for (const { office_id } of due)
      await writeAsSystem(services, office_id, sweepOffice).catch((error) => failures.set(office_id, error));
  }
}

async function sweepOffice(tx: Tx): Promise<void> {
  if (tx.office.status === "archived") return;
  await takeLapsedLeases(tx);
  await takeLapsedTurns(tx);
  await fireDeadlines(tx);
}

async function takeLapsedLeases(tx: Tx): Promise<void> {
  const lapsed = and(
    eq(deliveries.office_id, tx.office.id),
    oneOf(deliveries.state, "leased"),
    lte(deliveries.lease_expires_at, tx.now),
  );
  for (const { id } of await tx.db
    .select({ id: deliveries.id })
    .from(deliveries)
    .where(lapsed)
    .orderBy(deliveries.seq)
    .limit(BATCH)) {
    // Read again, since the death of one message can withdraw the next.
    await failAttempt(tx, await selectDeliveries(tx, eq(deliveries.id, id), lapsed), { reason: "lease_expired" });
  }
}

async function takeLapsedTurns(tx: Tx): Promise<void> {
  const lapsed = and(eq(turns.office_id, tx.office.id), isLive, lte(turns.lease_expires_at, tx.now));
  // A heartbeat takes no office lock, so these row locks decide between it and the sweep.
  for (const turn of await tx.db
    .select()
    .from(turns)
    .where(lapsed)
    .orderBy(turns.seq)
    .limit(BATCH)
    .for("no key update")) {
    await abandonTurn(tx, turn, { reason: "lease_expired" });
  }
}

async function fireDeadlines(tx: Tx): Promise<void> {
  const due = and(
    eq(requests.office_id, tx.office.id),
    lte(requests.due_at, tx.now),
    oneOf(requests.outcome, "pending"),
    sql`${requests.open}`,
  );
  for (const { id } of await tx.db
    .select({ id: requests.message_id })
    .from(requests)
    .where(due)
    .orderBy(requests.due_at)
    .limit(BATCH)) {
    for (const request of await selectRequests(tx, eq(requests.message_id, id), due)) await timeOut(tx, request);
  }
}
