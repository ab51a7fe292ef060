import { type Claim, clip, isCrewfloorError, type Message, NO_OUTPUT } from "../contract";
import { LONG_POLL_S } from "./ask";
import { isTransient } from "./errors";
import type { Input, OfficeMethods } from "./route-methods";
import { backoffMs, follow, pause } from "./timing";

export interface Work {
  /** 1 at first. Delivery is at least once, so a higher number may mean that some of the work is already done. */
  attempt: number;
  /** Aborts when the message is no longer this worker's: it was cancelled, or its lease lapsed. */
  signal: AbortSignal;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a handler may have no `return` at all.
type Result = string | Input<"reply"> | undefined | void;

/** What it returns answers a request, and is ignored for other mail. If it throws, the message is tried again. */
export type Handler = (message: Message, work: Work) => Result | Promise<Result>;

export interface WorkOptions {
  /** Aborting it stops the claiming. `work` resolves once the messages in hand are finished. */
  signal?: AbortSignal | undefined;
  /** Messages handled at once. 1 by default. */
  concurrency?: number | undefined;
  /** How soon a dead worker's message is given out again. The office's setting by default. */
  lease_s?: number | undefined;
  /** Hears of a handler's errors and of a lost connection. `console.error` by default. */
  onError?: ((error: unknown, message?: Message) => void) | undefined;
}

interface Worker {
  office: OfficeMethods;
  handler: Handler;
  leaseS: number | undefined;
  stop: AbortSignal;
  onError(error: unknown, message?: Message): void;
}

export async function work(office: OfficeMethods, handler: Handler, options: WorkOptions = {}): Promise<void> {
  const { concurrency = 1, onError = logError } = options;
  if (!Number.isInteger(concurrency) || concurrency < 1) {
    throw new RangeError(`concurrency must be a whole number from 1, not ${concurrency}.`);
  }
  const { controller, release } = follow(options.signal);
  const worker: Worker = { office, handler, leaseS: options.lease_s, stop: controller.signal, onError };
  const lanes = Array.from({ length: concurrency }, () => claimAndHandle(worker).finally(() => controller.abort()));
  const refusal = (await Promise.allSettled(lanes)).find((lane) => lane.status === "rejected");
  release();
  if (refusal) throw refusal.reason;
}

async function claimAndHandle(worker: Worker): Promise<void> {
  const { office, stop } = worker;
  const once = { signal: stop, retry: false } as const;
  let failures = 0;
  while (!stop.aborted) {
    try {
      // Renewal goes by the lease's length, not its expiry time, which is on another machine's clock.
      worker.leaseS ??= (await office.getOffice(once)).settings.lease_s;
      const { data } = await office.claimInbox("me", { wait_s: LONG_POLL_S, lease_s: worker.leaseS }, once);
      failures = 0;
      for (const claim of data) await handle(worker, claim, worker.leaseS);
    } catch (error) {
      if (stop.aborted) return;
      if (!isTransient(error)) throw error;
      if (++failures === 1) worker.onError(error);
      await pause(Math.max((error.details?.retry_after_s ?? 0) * 1000, backoffMs(failures)), stop);
    }
  }
}

async function handle({ office, handler, onError }: Worker, claim: Claim, leaseS: number): Promise<void> {
  const { id, lease, message, attempt } = claim;
  const lost = new AbortController();
  const settled = new AbortController();
  const renewing = renew(office, claim, leaseS, settled.signal).catch((error: unknown) => lost.abort(error));
  // An outcome is worth repeating even on a client whose retries are off: dropping it would run the handler again.
  const insist = { retry: {} };
  try {
    const result = await handler(message, { attempt, signal: lost.signal });
    const reply = typeof result === "string" ? { content: result.trim() ? result : NO_OUTPUT } : result;
    if (reply && message.open) await office.reply(message.id, reply, insist).catch(unlessClosed(office, claim));
    else await office.ackDelivery(id, { lease }, insist);
  } catch (error) {
    if (!lost.signal.aborted) onError(error, message);
    const text = clip(error instanceof Error ? error.message : String(error), 10_000);
    // If this fails too, the lease lapses, which has the same effect.
    await office.nackDelivery(id, { lease, error: text }).catch(() => undefined);
  } finally {
    settled.abort();
    await renewing;
  }
}

/** A request that was cancelled or answered meanwhile refuses the reply. That is no failure of the handler's. */
function unlessClosed(office: OfficeMethods, { id, lease }: Claim): (error: unknown) => Promise<void> {
  return async (error) => {
    if (!isCrewfloorError(error) || !["conflict", "already_answered"].includes(error.code)) throw error;
    await office.ackDelivery(id, { lease }).catch(() => undefined);
  };
}

/** Rejects once the lease cannot be kept. Renewing at least every five seconds also brings news of a cancellation. */
async function renew(office: OfficeMethods, { id, lease }: Claim, leaseS: number, settled: AbortSignal): Promise<void> {
  while (true) {
    await pause(Math.min((leaseS * 1000) / 3, 5000), settled);
    if (settled.aborted) return;
    await office.extendDelivery(id, { lease }, { signal: settled, retry: false }).catch((error: unknown) => {
      if (!settled.aborted && !isTransient(error)) throw error;
    });
  }
}

function logError(error: unknown, message?: Message): void {
  if (message) console.error(`crewfloor: handling message ${message.id} failed:`, error);
  else console.error(`crewfloor: ${error instanceof Error ? error.message : error} Trying again.`);
}
