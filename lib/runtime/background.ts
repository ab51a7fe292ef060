import type { Logger } from "pino";
import type { Store } from "@/db/store";
import type { Services } from "@/lib/office/core/context";
import { Indexer } from "@/lib/office/core/search/indexer";
import { Pace } from "@/lib/office/core/search/pace";
import { Announcer } from "@/lib/office/oversight/announcements/announcer";
import { Sender } from "@/lib/office/oversight/destinations/sender";
import { graceLeases } from "@/lib/office/oversight/sweeps/grace-leases";
import { prune } from "@/lib/office/oversight/sweeps/prune";
import { serveQueues } from "@/lib/office/oversight/sweeps/serve-queues";
import { sweep } from "@/lib/office/oversight/sweeps/sweep";
import type { EventHub } from "./event-hub";
import { Loop, type Run, type Task } from "./loop";

const MINUTE_MS = 60_000;
/** A write may have set a deadline or a lease, which only a sweep finds. Busy offices share one in this time. */
const SWEEP_AFTER_WRITE_MS = 400;
/** More lateness than a loaded machine explains. */
const CLOCK_JUMP_MS = 10_000;
const POLL_MS = 2000;
const POLL_WITHOUT_SIGNALS_MS = 500;

export interface Background {
  /** Told of each commit, here or on another instance. */
  onWrite(): void;
  /** Told as each call arrives. */
  onCall(): void;
  /** Told when a call finds the database away. */
  onOutage(): void;
  stop(): Promise<void>;
}

export interface BackgroundParts {
  services: Services;
  store: Store;
  hub: EventHub;
  signalsUp(): boolean;
  log: Logger;
}

/** Runs the list of background services. A feature adds one line to `tasks`, or, for a deadline, to `TIMERS`. */
export function startBackground({ services, store, hub, signalsUp, log }: BackgroundParts): Background {
  let graceOwed = false;

  /** Holders could not extend their leases while the server or its database was away, or their machine slept. */
  async function sweepWithGrace({ lateMs, afterAbsence }: Run): Promise<Date | null> {
    if (graceOwed || afterAbsence || lateMs > CLOCK_JUMP_MS) {
      graceOwed = false;
      await graceLeases(services);
    }
    return sweep(services);
  }

  async function poll(): Promise<Date | null> {
    await hub.poll();
    return signalsUp() ? null : new Date(services.clock.now().getTime() + POLL_WITHOUT_SIGNALS_MS);
  }

  const announcer = new Announcer(services);
  const pace = new Pace(services.clock);
  const indexer = new Indexer(services, pace);
  const sender = new Sender(services, (err) => log.warn({ err }, "Sending to a webhook or a device was cut short."));

  const tasks: (Task | false | undefined)[] = [
    { name: "sweep", everyMs: 30_000, afterWriteMs: SWEEP_AFTER_WRITE_MS, run: sweepWithGrace },
    { name: "queues", everyMs: 30_000, afterWriteMs: SWEEP_AFTER_WRITE_MS, run: () => serveQueues(services) },
    { name: "prune", everyMs: 60 * MINUTE_MS, firstInMs: 5000, run: () => prune(services) },
    { name: "announce", everyMs: 5 * MINUTE_MS, afterWriteMs: 1000, run: () => announcer.run() },
    { name: "index", everyMs: 5 * MINUTE_MS, firstInMs: 2000, afterWriteMs: 2000, run: () => indexer.run() },
    {
      name: "send",
      everyMs: MINUTE_MS,
      afterWriteMs: 250,
      run: ({ again }) => sender.run(again),
      stop: () => sender.stop(),
    },
    store.kind === "postgres" && { name: "poll", everyMs: POLL_MS, run: poll },
    store.maintain && { name: "maintain", everyMs: MINUTE_MS, firstInMs: MINUTE_MS, run: store.maintain },
  ];
  const loops = tasks.flatMap((task) => (task ? [new Loop(task, services.clock, log)] : []));

  function onWrite(): void {
    pace.onUse();
    for (const loop of loops) loop.onWrite();
  }

  return {
    onWrite,
    onCall: () => pace.onUse(),
    onOutage() {
      graceOwed = true;
      onWrite();
    },
    async stop() {
      pace.hurry();
      await Promise.all(loops.map((loop) => loop.stop()));
    },
  };
}
