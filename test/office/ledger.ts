import { eq } from "drizzle-orm";
import { expect } from "vitest";
import type { Database } from "@/db/database";
import {
  type DeliveryRow,
  deliveries,
  events,
  type MessageRow,
  messages,
  offices,
  type RequestRow,
  requests,
} from "@/db/schema";
import type { Claim } from "@/lib/contract";
import type { Actor } from "@/test/harness";
import { expectExactCounts } from "./inbox-counts";

interface Stored {
  mail: MessageRow[];
  deliveries: DeliveryRow[];
  requests: RequestRow[];
}

/** What became of one message for one recipient. Anything else is a loss. */
export type Fate =
  | "handled"
  | "waiting"
  | "sender told"
  | "sender cancelled"
  | "sender gone"
  | "answered by another"
  | "with its fallback";

/** What the callers of one office have been told, against which its database is judged. */
export class Ledger {
  readonly accepted: { id: string; sender: Actor; recipients: Actor[] }[] = [];
  readonly leases: { holder: Actor; claim: Claim; released: boolean }[] = [];
  readonly cancelledBySender = new Set<string>();
  readonly removed = new Set<string>();
  private readonly handled = new Set<string>();

  constructor(private readonly officeId: string) {}

  accept(sender: Actor, { id }: { id: string }, recipients: Actor[]): void {
    this.accepted.push({ id, sender, recipients });
  }

  handle(agent: Actor, messageId: string): void {
    this.handled.add(`${agent.id} ${messageId}`);
  }

  lease(holder: Actor, claim: Claim, now: Date): void {
    const earlier = this.leases.filter((lease) => lease.claim.id === claim.id && !lease.released);
    expect(
      earlier.filter((lease) => new Date(lease.claim.lease_expires_at) > now),
      "a second live lease",
    ).toEqual([]);
    this.leases.push({ holder, claim, released: false });
  }

  release(claim: Claim): void {
    for (const lease of this.leases) if (lease.claim === claim) lease.released = true;
  }

  /** Checks every promise, and returns the fate of each message that was accepted. */
  async check(db: Database): Promise<Fate[]> {
    const stored: Stored = {
      mail: await db.select().from(messages).where(eq(messages.office_id, this.officeId)),
      deliveries: await db.select().from(deliveries).where(eq(deliveries.office_id, this.officeId)),
      requests: await db.select().from(requests).where(eq(requests.office_id, this.officeId)),
    };
    await this.checkEventNumbers(db);
    await this.checkOldLeases(stored);
    await expectExactCounts(db);
    return this.accepted.flatMap(({ id, sender, recipients }) =>
      recipients.map((recipient) => {
        const fate = this.fateOf(stored, id, sender.id, recipient.id);
        if (!fate) throw new Error(`A message from @${sender.handle} to @${recipient.handle} was lost.`);
        return fate;
      }),
    );
  }

  private fateOf(stored: Stored, id: string, senderId: string, recipientId: string): Fate | undefined {
    const delivery = stored.deliveries.find((row) => row.message_id === id && row.agent_id === recipientId);
    const request = stored.requests.find(({ message_id }) => message_id === id);
    if (!delivery) return undefined;

    // A request needs an answer: acknowledging it leaves it owed.
    const handled = delivery.state === "acked" && this.handled.has(`${recipientId} ${id}`);
    if (request?.outcome === "responded") return delivery.state === "acked" ? "handled" : "answered by another";
    if (handled && !request) return "handled";
    const onItsWay = delivery.state === "queued" || delivery.state === "leased" || (handled && request?.open);
    if (onItsWay) return this.removed.has(recipientId) ? undefined : "waiting";

    if (this.cancelledBySender.has(id)) return "sender cancelled";
    if (this.removed.has(senderId)) return "sender gone";
    const told = stored.mail.some(
      (row) => row.from_kind === "system" && row.reply_to === id && row.to_agent_id === senderId,
    );
    if (told) return "sender told";
    const fallback = stored.requests.find(({ fallback_of }) => fallback_of === id);
    const alive = fallback?.open && fallback.outcome === "pending" && !this.removed.has(fallback.to_agent_id);
    return alive && request?.outcome === "pending" ? "with its fallback" : undefined;
  }

  private async checkEventNumbers(db: Database): Promise<void> {
    const [office] = await db.select().from(offices).where(eq(offices.id, this.officeId));
    const log = await db
      .select({ seq: events.seq })
      .from(events)
      .where(eq(events.office_id, this.officeId))
      .orderBy(events.seq);
    expect(log.map(({ seq }) => seq)).toEqual(Array.from({ length: office?.last_seq ?? 0 }, (_, i) => i + 1));
  }

  /** Where a delivery is leased, the lease before the present one must be of no use. */
  private async checkOldLeases(stored: Stored): Promise<void> {
    for (const { id, lease } of stored.deliveries.filter(({ state }) => state === "leased")) {
      const [present, old] = this.leases.filter(({ claim }) => claim.id === id).toReversed();
      expect(lease).toBe(present?.claim.lease);
      if (old)
        await expect(old.holder.extendDelivery(id, { lease: old.claim.lease })).rejects.toMatchObject({
          code: "lease_lost",
        });
    }
  }
}
