import { eq } from "drizzle-orm";
import { deliveries, turns } from "@/db/schema";
import { oneOf } from "@/db/statements";
import type { Office, UpdateOffice } from "@/lib/contract";
import { requireAccess } from "../access/permissions";
import { partnersOf } from "../access/reachability";
import type { Ctx } from "../context";
import { handBack, selectDeliveries } from "../deliveries/transitions";
import { endPartnerships } from "../policy/end-partnerships";
import type { Tx } from "../scope";
import { interruptTurns } from "../turns/fail-turn";
import { requireUnarchived, writeEvenIfArchived } from "../write";
import { announceOffice, changeOffice, changeSettings } from "./change-office";
import { defaultAgentHandle } from "./default-agent";

export function updateOffice(ctx: Ctx, { settings, ...change }: UpdateOffice): Promise<Office> {
  return writeEvenIfArchived(ctx, async (tx) => {
    const { status, ...profile } = change;
    const edits = [settings, ...Object.values(profile)].some((value) => value !== undefined);
    if (edits || status === "archived" || tx.office.status === "archived")
      requireAccess(tx, "admin", "change or archive the office");
    else requireAccess(tx, "reviewer", "pause or resume the office");
    if (edits && (status ?? "archived") === "archived") requireUnarchived(tx);

    const partners = await partnersOf(tx);
    await changeOffice(tx, change);
    if (settings) {
      const default_agent = settings.default_agent && (await defaultAgentHandle(tx, settings.default_agent));
      await changeSettings(tx, { ...settings, default_agent });
    }
    if (status === "archived") {
      await endPartnerships(tx, partners);
      await recallWork(tx);
    }
    return announceOffice(tx, "office_updated");
  });
}

/** Nothing can be settled in an archived office, so what is in hand goes back to its queue, at no cost. */
async function recallWork(tx: Tx): Promise<void> {
  await interruptTurns(tx, eq(turns.office_id, tx.office.id));
  await handBack(
    tx,
    await selectDeliveries(tx, eq(deliveries.office_id, tx.office.id), oneOf(deliveries.state, "leased")),
    { refund: true },
  );
}
