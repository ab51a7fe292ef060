import type { EventRow } from "@/db/schema";
import type { EventType } from "@/lib/contract";
import { enterOffice } from "./access/enter-office";
import { touchesStanding } from "./access/event-visibility";
import type { Ctx } from "./context";
import { signedOut } from "./credentials/require-signed-in";
import { markSeen, nextSeenAt } from "./members/presence";
import { earliest, plusSeconds } from "./time";

/** One look: what was found, or when time alone could change the answer. */
export type Look<Found> = { found: Found } | { retryAt: Date | null };

/** What a look knows of its wait. */
export interface Looking {
  /** Whether this call is the one of its line that will look again. */
  watches: boolean;
  /** Asks for another look, for news that is not an event. */
  lookAgain(): void;
}

export interface Wait<Found> {
  seconds: number;
  /** Every event that wakes it has one of these among its `subjectsOf`. It is not asked about any other. */
  about: readonly string[];
  wakesOn(event: EventRow): boolean;
  /**
   * One member's calls of one name want the same thing, so where one finds nothing, all would. Each looks as it
   * arrives. After that only the first does, and when it leaves, for whatever reason, the next one looks at once.
   */
  line?: string;
  look(looking: Looking): Promise<Look<Found>>;
}

export function onEventsOfType(...types: EventType[]): Pick<Wait<unknown>, "about" | "wakesOn"> {
  return { about: types, wakesOn: ({ type }) => types.includes(type) };
}

/**
 * Looks until something is found, the time is up, the caller hangs up or the process stops. Between looks it holds
 * no transaction and no connection. It subscribes before its first look, so no change can fall between the two.
 * It throws if the caller's credential ends meanwhile.
 */
export async function waitFor<Found>(ctx: Ctx, wait: Wait<Found>): Promise<Found | undefined> {
  const { seconds, about, wakesOn, line, look } = wait;
  if (seconds === 0) {
    const result = await look({ watches: false, lookAgain() {} });
    return "found" in result ? result.found : undefined;
  }

  const deadline = plusSeconds(ctx.clock.now(), seconds);
  const news = { changed: true, standing: false, closed: false };
  let wake = (): void => {};
  const close = (): void => {
    news.closed = true;
    wake();
  };
  const lookAgain = (): void => {
    news.changed = true;
    wake();
  };
  const ticket = line === undefined ? undefined : ctx.signals.joinLine(`${ctx.actor.id}/${line}`, 0, lookAgain);
  const watches = (): boolean => ticket?.isFirst() ?? true;
  const unsubscribe = ctx.signals.subscribe(ctx.office.id, ctx.office.last_seq, {
    // The caller's id is the subject of the events that touch its standing.
    about: [ctx.actor.id, ...about],
    onClose: close,
    onEvents(events) {
      news.standing ||= events.some((event) => touchesStanding(ctx.actor, event));
      news.changed ||= watches() && events.some(wakesOn);
      if (news.changed || news.standing) wake();
    },
  });
  ctx.signal.addEventListener("abort", close);
  const stopListening = ctx.session?.onSignOut(() => {
    news.standing = true;
    wake();
  });

  try {
    let retryAt: Date | null = null;
    let seenAt = nextSeenAt(ctx);

    while (!news.closed && !ctx.signal.aborted) {
      const now = ctx.clock.now();
      if (news.standing) {
        news.standing = false;
        await requireSession(ctx);
        await enterOffice(ctx, ctx.office.id);
      } else if (news.changed || (retryAt && retryAt <= now)) {
        news.changed = false;
        await requireSession(ctx);
        const result = await look({ watches: watches(), lookAgain });
        if ("found" in result) return result.found;
        retryAt = watches() ? result.retryAt : null;
        if (now >= deadline) break;
      } else if (now >= seenAt) {
        seenAt = nextSeenAt(ctx);
        await requireSession(ctx);
        if (watches()) await markSeen(ctx);
      } else if (now >= deadline) {
        break;
      } else {
        const until = earliest(retryAt, seenAt, deadline) ?? deadline;
        await new Promise<void>((resolve) => {
          const cancel = ctx.clock.after(until.getTime() - now.getTime(), resolve);
          wake = () => {
            cancel();
            resolve();
          };
        });
      }
    }
    return undefined;
  } finally {
    unsubscribe();
    ticket?.leave();
    stopListening?.();
    ctx.signal.removeEventListener("abort", close);
  }
}

/** News of a sign-out can be lost, so a browser's wait also asks before each look and each sign of life. */
async function requireSession({ session }: Ctx): Promise<void> {
  if (session && !(await session.stands())) throw signedOut();
}
