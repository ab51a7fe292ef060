import { closeSync, ftruncateSync, mkdirSync, openSync, readdirSync, rmSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { Cli } from "../clis";
import { connectionsFolder, nameOf, readJson } from "../connections";

/** The ids of the messages that one open CLI knows of. */
export interface Notes {
  /** A hook has said in mid-turn that they wait. */
  told: string[];
  /** It was woken for them, or a tool has shown them to it. */
  settled: string[];
}

/** The MCP program has given the CLI its tools; a hook has waited for the server in vain. */
type Moment = "tools-given" | "kept-waiting";

/** As many as the server lists at once. */
const KEPT_IDS = 1000;
/** Longer than a waiter lives, so that no file is deleted while it is locked. */
const KEPT_MS = 30 * 86_400_000;

export class SessionNotes {
  private readonly folder: string = join(connectionsFolder(), "sessions");
  private readonly file: string;

  constructor(cli: Cli, session: string | number) {
    this.file = join(this.folder, nameOf(cli, String(session)));
  }

  read(): Notes {
    return readJson<Notes>(this.file) ?? { told: [], settled: [] };
  }

  /** Hooks run side by side, so `decide` sees the notes under a lock. It returns the ids to keep the longest. */
  async add(decide: (notes: Notes) => Partial<Notes>): Promise<void> {
    const { waitForLockSync } = await import("fs-native-extensions");
    const fd = this.open(this.file, "a");
    try {
      waitForLockSync(fd);
      const notes = this.read();
      const { told = [], settled = [] } = decide(notes);
      const merged = (first: string[], rest: string[]): string[] =>
        [...new Set([...first, ...rest])].slice(0, KEPT_IDS);
      ftruncateSync(fd);
      writeSync(fd, JSON.stringify({ told: merged(told, notes.told), settled: merged(settled, notes.settled) }));
    } finally {
      closeSync(fd);
    }
  }

  forget(): void {
    rmSync(this.file, { force: true });
  }

  /** False if the session has a waiter. The system frees the lock however this process ends. */
  async becomeWaiter(): Promise<boolean> {
    const { tryLock } = await import("fs-native-extensions");
    return tryLock(this.open(`${this.file}.waiter`, "w"));
  }

  note(moment: Moment): void {
    closeSync(this.open(`${this.file}.${moment}`, "w"));
  }

  wasNotedSince(moment: Moment, time: number): boolean {
    return (statSync(`${this.file}.${moment}`, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time;
  }

  private open(file: string, flags: string): number {
    if (!statSync(file, { throwIfNoEntry: false })) this.deleteOldFiles();
    return openSync(file, flags, 0o600);
  }

  private deleteOldFiles(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(this.folder)) {
      const found = statSync(join(this.folder, name), { throwIfNoEntry: false });
      if (found && Date.now() - found.mtimeMs > KEPT_MS) rmSync(join(this.folder, name), { force: true });
    }
  }
}
