import type { OfficeClient } from "@/lib/client";
import { isTransient } from "@/lib/client/errors";
import { follow, pause } from "@/lib/client/timing";
import type { StreamFrame } from "@/lib/contract";

/** Covers a lost hint, and what changes with no event, such as a runner that goes offline. */
const POLL_MS = 3000;

export const CONNECTION_LOST = "The connection is lost. Trying again";

export interface Follower {
  signal: AbortSignal;
  /** Whether a frame may mean that `look` would see something new. */
  concerns(frame: StreamFrame): boolean;
  /** Reads the state, and says whether following is over. */
  look(): Promise<boolean>;
  onLost(): void;
}

/** Looks now and after each change, until `look` is content or `signal` aborts. It outlasts a server that is away. */
export async function followOffice(office: OfficeClient, { signal, concerns, look, onLost }: Follower): Promise<void> {
  const { controller: ending, release } = follow(signal);
  let changed = new AbortController();
  const wake = (): void => changed.abort();

  async function listen(): Promise<void> {
    for await (const frame of office.events({ signal: ending.signal, onStatus: wake })) if (concerns(frame)) wake();
  }

  async function keepLooking(): Promise<void> {
    let lost = false;
    while (!ending.signal.aborted) {
      changed = new AbortController();
      try {
        if (await look()) return;
        lost = false;
      } catch (error) {
        if (ending.signal.aborted) return;
        if (!isTransient(error) || error.code === "internal") throw error;
        if (!lost) onLost();
        lost = true;
      }
      await pause(POLL_MS, changed.signal);
    }
  }

  try {
    await Promise.race([listen(), keepLooking()]);
  } finally {
    ending.abort();
    wake();
    release();
  }
}
