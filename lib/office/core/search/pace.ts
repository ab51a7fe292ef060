import { setImmediate as nextTurn } from "node:timers/promises";
import type { Clock } from "../context";

/** The server counts as busy for this long after a call or a write. */
const BUSY_MS = 100;
/** A step then rests for this many times as long as it took, so the index has a twentieth of the time at most. */
const REST_FACTOR = 19;
/** A machine that slept in the middle of a step must not rest for days. */
const LONGEST_REST_MS = 10_000;

/** Ends one step of a long piece of work, and lets calls be heard before the next. */
export type GiveWay = () => Promise<void>;

/**
 * Slows the index down while the server is in use. It rests after each step and not after each segment, because a call waits
 * behind one step at every one of its round trips.
 */
export class Pace {
  private busyUntil = 0;
  private stopping = false;
  private endRest: (() => void) | undefined;

  constructor(private readonly clock: Clock) {}

  onUse(): void {
    this.busyUntil = this.now() + BUSY_MS;
  }

  /** Lets the work under way finish without resting. */
  hurry(): void {
    this.stopping = true;
    this.endRest?.();
  }

  /** For work that begins now. */
  begin(): GiveWay {
    let began = this.now();
    return async () => {
      const ms = Math.min(LONGEST_REST_MS, REST_FACTOR * (this.now() - began));
      await (began < this.busyUntil && ms > 0 && !this.stopping ? this.rest(ms) : nextTurn());
      began = this.now();
    };
  }

  private rest(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const cancel = this.clock.after(ms, resolve);
      this.endRest = () => {
        cancel();
        resolve();
      };
    });
  }

  private now(): number {
    return this.clock.now().getTime();
  }
}
