import { and, eq, lt } from "drizzle-orm";
import { deliveries, offices, turns } from "@/db/schema";
import { oneOf } from "@/db/statements";
import type { Services } from "../context";
import { officeState } from "../offices/office-state";
import { plusSeconds } from "../time";
import { isLive } from "../turns/turn-state";

/** After a start or a jump of the clock nobody could renew a lease, so every holder gets one `lease_s` to come back. */
export async function graceLeases({ db, clock }: Services): Promise<void> {
  const now = clock.now();
  for (const { id, settings } of (await db.select().from(offices)).map(officeState)) {
    const lease_expires_at = plusSeconds(now, settings.lease_s);
    await db.transaction(async (tx) => {
      // In the writers' order of locks, or two updates of the same rows could deadlock.
      await tx.select({ id: offices.id }).from(offices).where(eq(offices.id, id)).for("no key update");
      await tx
        .update(deliveries)
        .set({ lease_expires_at })
        .where(
          and(
            eq(deliveries.office_id, id),
            oneOf(deliveries.state, "leased"),
            lt(deliveries.lease_expires_at, lease_expires_at),
          ),
        );
      await tx
        .update(turns)
        .set({ lease_expires_at })
        .where(and(eq(turns.office_id, id), isLive, lt(turns.lease_expires_at, lease_expires_at)));
    });
  }
}
