import { and, eq, gt } from "drizzle-orm";
import type { Logger } from "pino";
import type { Database } from "@/db/database";
import { type EventRow, events, offices } from "@/db/schema";
import { anyOf } from "@/db/statements";
import type { LiveNotice, Subscriber } from "@/lib/office/core/context";
import { subjectsOf } from "@/lib/office/core/event-subjects";
import { isStored } from "@/lib/office/core/offices/store-large-events";
import { readLog } from "@/lib/office/oversight/events/read-log";

/** The subject under which those who want every event are kept. */
const EVERYTHING = "*";

/** One office that has subscribers in this process. */
interface Feed {
  subscribers: Set<Subscriber>;
  /** So that an event costs nothing for the waiting calls that it does not concern. */
  bySubject: Map<string, Set<Subscriber>>;
  /** The last event passed on. */
  seq: number;
  /** The last event known to have committed. */
  head: number;
  reading: boolean;
}

/** Passes each office's events to this process's streams and waits: in order, and read from the log once for all. */
export class EventHub {
  private readonly feeds = new Map<string, Feed>();
  private closed = false;

  constructor(
    private readonly db: Database,
    private readonly log: Logger,
  ) {}

  get subscriberCount(): number {
    return [...this.feeds.values()].reduce((sum, feed) => sum + feed.subscribers.size, 0);
  }

  subscribe(officeId: string, knownSeq: number, subscriber: Subscriber): () => void {
    if (this.closed) {
      queueMicrotask(() => subscriber.onClose());
      return () => {};
    }
    const feed: Feed = this.feeds.get(officeId) ?? {
      subscribers: new Set(),
      bySubject: new Map(),
      seq: knownSeq,
      head: knownSeq,
      reading: false,
    };
    this.feeds.set(officeId, feed);
    const { subscribers, bySubject } = feed;
    const subjects = subscriber.about ?? [EVERYTHING];
    subscribers.add(subscriber);
    for (const subject of subjects)
      bySubject.set(subject, (bySubject.get(subject) ?? new Set<Subscriber>()).add(subscriber));
    return () => {
      for (const subject of subjects) {
        const others = bySubject.get(subject);
        if (others?.delete(subscriber) && others.size === 0) bySubject.delete(subject);
      }
      if (subscribers.delete(subscriber) && subscribers.size === 0) this.feeds.delete(officeId);
    };
  }

  /** Events that this process committed need no reading, unless something came between or they were too large to keep. */
  offer(officeId: string, committed: readonly EventRow[]): void {
    const feed = this.feeds.get(officeId);
    if (feed && committed[0]?.seq === feed.seq + 1 && !committed.some(isStored)) this.pass(feed, committed);
    this.reached(officeId, committed.at(-1)?.seq ?? 0);
  }

  /** Notes that an office's log has come as far as `seq`. */
  reached(officeId: string, seq: number): void {
    const feed = this.feeds.get(officeId);
    if (!feed) return;
    feed.head = Math.max(feed.head, seq);
    if (!feed.reading && feed.seq < feed.head) void this.catchUp(officeId, feed);
  }

  live(officeId: string, notice: LiveNotice): void {
    this.tell(this.feeds.get(officeId)?.bySubject.get(EVERYTHING) ?? [], (subscriber) => subscriber.onLive?.(notice));
  }

  /** Covers a lost signal, with one statement for all offices, and none while nobody listens. */
  async poll(): Promise<void> {
    if (this.feeds.size === 0) return;
    const heads = await this.db
      .select({ id: offices.id, seq: offices.last_seq })
      .from(offices)
      .where(anyOf(offices.id, this.feeds.keys()));
    for (const { id, seq } of heads) this.reached(id, seq);
  }

  close(): void {
    this.closed = true;
    for (const feed of this.feeds.values()) this.tell(feed.subscribers, (subscriber) => subscriber.onClose());
  }

  private async catchUp(officeId: string, feed: Feed): Promise<void> {
    feed.reading = true;
    try {
      while (feed.seq < feed.head && feed.subscribers.size > 0 && !this.closed) {
        const { head } = feed;
        const { rows } = await readLog(this.db, and(eq(events.office_id, officeId), gt(events.seq, feed.seq)));
        // A signal is only a hint, and may name an event that the log does not have.
        if (rows.length === 0 && feed.head === head) feed.head = feed.seq;
        this.pass(
          feed,
          rows.filter(({ seq }) => seq > feed.seq),
        );
      }
    } catch (error) {
      this.log.debug({ err: error }, "Could not read new events. The next poll tries again.");
    } finally {
      feed.reading = false;
    }
  }

  private pass(feed: Feed, rows: readonly EventRow[]): void {
    const last = rows.at(-1);
    if (!last) return;
    feed.seq = last.seq;
    const concerned = new Set<Subscriber>();
    for (const subject of new Set([EVERYTHING, ...rows.flatMap(subjectsOf)]))
      for (const subscriber of feed.bySubject.get(subject) ?? []) concerned.add(subscriber);
    this.tell(concerned, (subscriber) => subscriber.onEvents(rows));
  }

  /** The write has committed, so a subscriber's fault must reach neither the writer nor the other subscribers. */
  private tell(subscribers: Iterable<Subscriber>, news: (subscriber: Subscriber) => void): void {
    for (const subscriber of [...subscribers]) {
      try {
        news(subscriber);
      } catch (error) {
        this.log.error({ err: error }, "A subscriber failed.");
      }
    }
  }
}
