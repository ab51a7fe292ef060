import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

interface ProcessInfo {
  pid: number;
  /** With the pid, this names a process for good, so that a reused pid is never signalled. */
  started: string;
  memoryBytes: number;
  cpuSeconds: number;
  children: number[];
}

type LookUp = (pid: number) => ProcessInfo | undefined;

const TICKS_PER_SECOND = 100;

function fromProc(pid: number): ProcessInfo | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const threads = readdirSync(`/proc/${pid}/task`);
    if (fields[0] === "Z" && threads.length === 1) return undefined;
    // Mapped files are left out: they are shared, and the kernel can drop them.
    const kilobytes = [...readFileSync(`/proc/${pid}/status`, "utf8").matchAll(/^Rss(?:Anon|Shmem):\s*(\d+)/gm)];
    return {
      pid,
      started: fields[19] ?? "",
      memoryBytes: kilobytes.reduce((sum, match) => sum + Number(match[1]) * 1024, 0),
      // Its own user and system time, and that of the children it has waited for.
      cpuSeconds: fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND,
      children: threads.flatMap((thread) => childrenOfThread(pid, thread)),
    };
  } catch {
    return undefined;
  }
}

function childrenOfThread(pid: number, thread: string): number[] {
  try {
    return readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").split(" ").filter(Boolean).map(Number);
  } catch {
    return [];
  }
}

function fromPs(): LookUp {
  const table = execFileSync("ps", ["-axo", "pid=,ppid=,rss=,time=,state=,lstart="], { encoding: "utf8" });
  const rows = table.split("\n").map((line) => line.trim().split(/\s+/));
  return (pid) => {
    const [, , kilobytes, time, state, ...started] = rows.find((row) => Number(row[0]) === pid) ?? [];
    if (!time || state?.startsWith("Z")) return undefined;
    return {
      pid,
      started: started.join(" "),
      memoryBytes: Number(kilobytes) * 1024,
      cpuSeconds: time.split(":").reduce((sum, part) => sum * 60 + Number.parseFloat(part), 0),
      children: rows.filter((row) => Number(row[1]) === pid).map((row) => Number(row[0])),
    };
  };
}

const HAS_PROC = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);

/** When a process started, which tells it from a later one with the same pid. Nothing, if it is not running. */
export function startOf(pid: number): string | undefined {
  return (HAS_PROC ? fromProc : fromPs())(pid)?.started;
}

/** A process and all that it starts. One that was seen once stays in the tree after its parent has gone. */
export class ProcessTree {
  private known = new Map<number, string>();
  private readonly table: () => LookUp;

  constructor(root: number, hasProc: boolean = HAS_PROC) {
    this.table = hasProc ? (): LookUp => fromProc : fromPs;
    const info = this.table()(root);
    if (info) this.known.set(root, info.started);
  }

  scan(): ProcessInfo[] {
    const lookUp = this.table();
    const alive = new Map<number, ProcessInfo>();
    const visit = (pid: number, started?: string): void => {
      const info = alive.has(pid) ? undefined : lookUp(pid);
      if (!info || (started !== undefined && info.started !== started)) return;
      alive.set(pid, info);
      for (const child of info.children) visit(child);
    };
    for (const [pid, started] of this.known) visit(pid, started);
    this.known = new Map([...alive].map(([pid, info]) => [pid, info.started]));
    return [...alive.values()];
  }

  /** Signals every live process of the tree, and says how many there were. */
  signal(signal: NodeJS.Signals): number {
    const alive = this.scan();
    for (const { pid } of alive) signalIfAlive(pid, signal);
    return alive.length;
  }
}

export function signalIfAlive(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It ended between being seen and being signalled.
  }
}
