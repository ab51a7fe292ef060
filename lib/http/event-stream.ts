import type { EventRow } from "@/db/schema";
import { enterOffice } from "@/lib/office/core/access/enter-office";
import { touchesStanding } from "@/lib/office/core/access/event-visibility";
import type { Ctx, LiveNotice, Subscriber } from "@/lib/office/core/context";
import { markSeen, nextSeenAt } from "@/lib/office/core/members/presence";
import { type EventFilter, readEvents } from "@/lib/office/oversight/events/list-events";
import { COMMENT, eventFrame, liveFrame } from "./event-frames";

/** A reader with more than this waiting is dropped. It can resume from the log. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

export interface StreamOptions {
  after: number;
  filter: EventFilter;
  /** Whether the credential is still good, in the ways that the event log does not tell. */
  stands(): Promise<boolean>;
  hangUp(): void;
  /** Called once, however it ends. */
  onEnd(): void;
}

/**
 * One reader's place in an office's log. It subscribes, then replays the log up to the head that it finds, then
 * passes on what the subscription has brought since, so nothing falls between the two and nothing comes twice.
 */
export class EventStream implements Subscriber {
  private backlog: { seq: number | undefined; frame: Buffer }[] = [];
  private backlogBytes = 0;
  private cursor: number;
  private standingInDoubt = false;
  private ended = false;
  private wake = (): void => {};
  private cancelTick = (): void => {};
  private readonly unsubscribe: () => void;

  constructor(
    private readonly ctx: Ctx,
    private readonly options: StreamOptions,
  ) {
    this.cursor = options.after;
    this.unsubscribe = ctx.signals.subscribe(ctx.office.id, ctx.office.last_seq, this);
    this.scheduleTick();
  }

  onEvents(events: readonly EventRow[]): void {
    this.standingInDoubt ||= events.some((event) => touchesStanding(this.ctx.actor, event));
    this.enqueue(
      events.filter(this.options.filter.passes).map((event) => ({ seq: event.seq, frame: eventFrame(event) })),
    );
  }

  onLive(notice: LiveNotice): void {
    if (this.options.filter.passes(notice)) this.enqueue([{ seq: undefined, frame: liveFrame(notice) }]);
  }

  onClose(): void {
    if (this.ended) return;
    this.ended = true;
    this.backlog = [];
    this.unsubscribe();
    this.cancelTick();
    this.wake();
    this.options.onEnd();
  }

  /** Runs only as fast as the reader reads. Throws if the reader's credential has been revoked. */
  async *chunks(): AsyncGenerator<Buffer, void> {
    // Headers leave with the first chunk.
    yield COMMENT;
    yield* this.replay();
    while (!this.ended) {
      if (this.standingInDoubt) {
        this.standingInDoubt = false;
        // A token that an admin issues for a person also ends that person's browser sessions.
        if (!(await this.options.stands())) return;
        const { actor } = await enterOffice(this.ctx, this.ctx.office.id);
        if (actor.access === this.ctx.actor.access || this.standingInDoubt) continue;
        // Still a member: it learns of the change, and connects again as what it now is.
        yield this.takeBacklog();
        return;
      }
      if (this.backlog.length > 0) yield this.takeBacklog();
      else await this.news();
    }
  }

  private news(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  private async *replay(): AsyncGenerator<Buffer, void> {
    const { ctx, options } = this;
    const { office } = await enterOffice(ctx, ctx.office.id);
    const head = office.last_seq;
    let servable = this.cursor >= office.pruned_seq && this.cursor <= head;
    while (servable && this.cursor < head && !this.ended) {
      const { rows, more } = await readEvents(ctx, options.filter, { after: this.cursor, upTo: head });
      // A long replay can be overtaken by retention, or by a revocation.
      servable = this.cursor >= (await enterOffice(ctx, ctx.office.id)).office.pruned_seq;
      if (!servable || this.ended) break;
      this.cursor = (more ? rows.at(-1)?.seq : undefined) ?? head;
      if (rows.length > 0) yield Buffer.concat(rows.map(eventFrame));
    }
    if (servable) return;
    this.cursor = head;
    yield liveFrame({
      type: "reset",
      channels: [],
      created_at: ctx.clock.now().toISOString(),
      data: { last_seq: head },
    });
  }

  private enqueue(items: typeof this.backlog): void {
    if (this.ended || (items.length === 0 && !this.standingInDoubt)) return;
    // Judged before adding, so that one large commit does not drop a reader who is keeping up.
    if (this.backlogBytes > MAX_BACKLOG_BYTES) {
      this.onClose();
      this.options.hangUp();
      return;
    }
    for (const item of items) {
      this.backlog.push(item);
      this.backlogBytes += item.frame.length;
    }
    this.wake();
  }

  private takeBacklog(): Buffer {
    const fresh = this.backlog.filter(({ seq }) => seq === undefined || seq > this.cursor);
    this.backlog = [];
    this.backlogBytes = 0;
    return Buffer.concat(fresh.map(({ frame }) => frame));
  }

  /** Keeps proxies from closing a quiet stream, and its reader online. */
  private scheduleTick(): void {
    if (this.ended) return;
    const { clock } = this.ctx;
    this.cancelTick = clock.after(nextSeenAt(this.ctx).getTime() - clock.now().getTime(), async () => {
      this.enqueue([{ seq: undefined, frame: COMMENT }]);
      try {
        if (await this.options.stands()) await markSeen(this.ctx);
        else this.onClose();
      } catch {
        // Without the database it cannot know that it is missing nothing. The reader resumes when that is back.
        this.onClose();
      }
      this.scheduleTick();
    });
  }
}
