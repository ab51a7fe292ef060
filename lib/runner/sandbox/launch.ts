import { rm } from "node:fs/promises";
import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { hideGiven } from "../secrets/given-secrets";
import { type DiskGauge, diskGaugeOf } from "./disk-gauge";
import { type Limits, NO_LIMITS, type Place } from "./place";
import { type ProcessTree, signalIfAlive } from "./process-tree";
import { type Started, startCommand } from "./start-command";

export interface Exit {
  /** `null` if a signal ended it, or it passed a limit. */
  code: number | null;
  breach: keyof Limits | null;
  /** The limit that it passed, or else how it ended, with the last of what it wrote to standard error. */
  description: string;
}

interface Breach {
  limit: keyof Limits;
  description: string;
}

const BUSY_POLL_MS = 100;
const IDLE_POLL_MS = 2000;
const GRACE_MS = 1000;
const STDERR_CHARACTERS = 4000;

/** A started command. When `exited` settles, nothing that it started is left. */
export class Launched {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly exited: Promise<Exit>;
  running = true;
  private readonly tree: ProcessTree;
  private readonly disk: DiskGauge | undefined;
  private breach: Breach | undefined;
  private lastWords = "";
  private cpuBefore = 0;
  private busy = true;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly started: Started,
    private readonly place: Place,
  ) {
    const { child, scratch, confined } = started;
    this.stdin = child.stdin;
    this.stdout = child.stdout;
    this.stderr = child.stderr.setEncoding("utf8");
    this.tree = started.tree;
    this.disk = diskGaugeOf(place);
    this.disk?.temporary.add(scratch);
    this.stderr.on("data", (text: string) => {
      this.lastWords = hideGiven(this.lastWords + text).slice(-STDERR_CHARACTERS);
    });
    if (confined) {
      // Without it there is no network, and on macOS its port could be taken by another sandbox's.
      confined.proxy.onEnd = (why) => {
        this.lastWords += `\n${why}`;
        void this.stop();
      };
    }
    this.exited = started.exit.then(([code, signal]) => this.clearUp(code, signal));
    this.watch();
  }

  /** A long-lived process gets its CPU allowance anew for each turn. */
  async beginTurn(): Promise<void> {
    await this.disk?.begin();
    this.cpuBefore = this.measure().cpuSeconds;
    this.busy = true;
    this.watch();
  }

  endTurn(): void {
    this.busy = false;
  }

  /** Looks once more, since a turn can write much and end between two looks. */
  async passedDiskLimit(): Promise<boolean> {
    await this.disk?.settle();
    this.breach ??= this.diskBreach();
    return this.breach?.limit === "disk_mb";
  }

  async stop(): Promise<Exit> {
    if (this.running) {
      this.running = false;
      this.tree.signal("SIGTERM");
      await Promise.race([this.exited, sleep(GRACE_MS, undefined, { ref: false })]);
      this.tree.signal("SIGKILL");
    }
    return this.exited;
  }

  private measure(): { megabytes: number; cpuSeconds: number; count: number } {
    const counted = this.tree.scan();
    return {
      megabytes: counted.reduce((sum, info) => sum + info.memoryBytes, 0) / 2 ** 20,
      cpuSeconds: counted.reduce((sum, info) => sum + info.cpuSeconds, 0),
      count: counted.length,
    };
  }

  private diskBreach(): Breach | undefined {
    const description = this.disk?.breach;
    return description ? { limit: "disk_mb", description } : undefined;
  }

  private processBreach(): Breach | undefined {
    const { memory_mb, cpu_s, processes } = this.place.limits;
    const { megabytes, cpuSeconds, count } = this.measure();
    const breach = (limit: keyof Limits, what: string): Breach => ({
      limit,
      description: `${what} (limits.${limit}).`,
    });
    if (processes !== null && count > processes)
      return breach("processes", `It ran ${count} processes, over its limit of ${processes}`);
    if (memory_mb !== null && megabytes > memory_mb)
      return breach("memory_mb", `It used ${Math.ceil(megabytes)} MB of memory, over its limit of ${memory_mb} MB`);
    if (cpu_s !== null && cpuSeconds - this.cpuBefore > cpu_s)
      return breach("cpu_s", `It used more than its limit of ${cpu_s} s of CPU time`);
    return undefined;
  }

  /** Polled, because `prlimit` caps one process and not a tree, and an ordinary user often has no cgroup to use. */
  private watch(): void {
    clearTimeout(this.timer);
    if (!this.running) return;
    this.disk?.poll(this.busy);
    this.breach ??= this.processBreach() ?? this.diskBreach();
    if (this.breach) this.tree.signal("SIGKILL");
    else this.timer = setTimeout(() => this.watch(), this.busy ? BUSY_POLL_MS : IDLE_POLL_MS);
  }

  private async dismissProxy(): Promise<void> {
    const [proxy, { walls }] = [this.started.confined?.proxy, this.place];
    if (!proxy) return;
    proxy.onEnd = undefined;
    await (walls?.spares ? walls.spares.keep(walls, proxy) : proxy.stop());
  }

  private async clearUp(code: number | null, signal: string | null): Promise<Exit> {
    const { child, scratch } = this.started;
    this.running = false;
    clearTimeout(this.timer);
    this.tree.scan();
    signalIfAlive(-child.pid, "SIGKILL");
    // Bounded, because a process stuck in the kernel cannot be killed.
    for (let round = 0; round < 250 && this.tree.signal("SIGKILL") > 0; round++) await sleep(Math.min(2 ** round, 20));
    const drained = Promise.allSettled([finished(this.stdout), finished(this.stderr)]);
    await Promise.race([drained, sleep(5 * GRACE_MS, undefined, { ref: false })]);
    for (const stream of child.stdio) stream?.destroy();
    await this.dismissProxy();
    await this.passedDiskLimit();
    this.disk?.temporary.delete(scratch);
    // An agent can leave a directory that it made unwritable, which is no reason to fail its turn.
    await rm(scratch, { recursive: true, force: true }).catch(() => {});
    const ending = signal ? `It was ended by ${signal}.` : `It exited with code ${code}.`;
    if (this.breach) return { code: null, breach: this.breach.limit, description: this.breach.description };
    return { code, breach: null, description: `${ending}\n${this.lastWords}`.trim() };
  }
}

/** Sandboxes that are up, and in which only the runner's own first lines have run. */
const ahead = new WeakMap<Place, { command: string[]; starting: Promise<Started | undefined> }>();

function takeAhead(place: Place): Promise<Started | undefined> | undefined {
  const starting = ahead.get(place)?.starting;
  ahead.delete(place);
  return starting;
}

async function discard(started: Started | undefined, place: Place): Promise<void> {
  if (started) await new Launched(started, { ...place, limits: NO_LIMITS }).stop();
}

/**
 * Brings up the sandbox that the next `launch` of this command will need, while other work goes on. Gives the way to
 * end it, should that launch never come.
 */
export function launchAhead(place: Place, command: string[]): () => Promise<void> {
  // If it fails, so will the launch, which says why.
  if (place.walls && !ahead.has(place))
    ahead.set(place, { command, starting: startCommand(place, command, { held: true }).catch(() => undefined) });
  return async () => discard(await takeAhead(place), place);
}

async function releaseAhead(place: Place, command: string[]): Promise<Started | undefined> {
  if (ahead.get(place)?.command !== command) return undefined;
  const started = await takeAhead(place);
  const current = await started?.confined?.isCurrent().catch(() => false);
  if (current && started?.child.exitCode === null && started.child.signalCode === null) {
    started.child.stdin.write("\n");
    return started;
  }
  await discard(started, place);
  return undefined;
}

export async function launch(place: Place, command: string[]): Promise<Launched> {
  await diskGaugeOf(place)?.begin();
  return new Launched((await releaseAhead(place, command)) ?? (await startCommand(place, command)), place);
}
