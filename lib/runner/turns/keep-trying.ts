import { isTransient } from "@/lib/client";
import { backoffMs, pause } from "@/lib/client/timing";

/** A fault in the server may be one that this very call causes, so it gets only so many tries. */
const TRIES_AFTER_A_FAULT = 5;

/** Repeats a call until the server is back, however long that takes, or until `signal` aborts. */
export async function keepTrying<Result>(signal: AbortSignal, call: () => Promise<Result>): Promise<Result> {
  for (let failures = 1, faults = 0; ; failures++) {
    try {
      return await call();
    } catch (error) {
      if (!isTransient(error) || (error.code === "internal" && ++faults >= TRIES_AFTER_A_FAULT)) throw error;
      await pause(Math.max(backoffMs(failures), (error.details?.retry_after_s ?? 0) * 1000), signal);
      signal.throwIfAborted();
    }
  }
}
