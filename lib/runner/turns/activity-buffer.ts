import type { Activity } from "@/lib/contract";

const ENTRIES = 50;
const CHARACTERS = 8000;

/** What an agent has done since the last heartbeat. It is a live view, so under a flood the oldest is dropped. */
export class ActivityBuffer {
  private entries: Activity[] = [];

  add({ kind, text }: Activity): void {
    const last = this.entries.at(-1);
    if (kind === "tool" && last?.kind === kind && last.text === text) return;
    if (kind === "tool") this.entries.push({ kind, text: text.slice(0, CHARACTERS) });
    else if (last?.kind === kind) last.text = (last.text + text).slice(-CHARACTERS);
    else if (text) this.entries.push({ kind, text: text.slice(-CHARACTERS) });
    if (this.entries.length > ENTRIES) this.entries.shift();
  }

  /** Half an emoji at the end stays behind, to be joined by its other half. */
  take(): Activity[] {
    const taken = this.entries;
    const last = taken.at(-1);
    const half = last?.text.match(/[\uD800-\uDBFF]$/)?.[0];
    this.entries = last && half ? [{ kind: last.kind, text: half }] : [];
    if (last && half) last.text = last.text.slice(0, -1);
    return taken.filter(({ text }) => text);
  }

  /** Puts back what could not be sent. */
  restore(taken: Activity[]): void {
    this.entries = [...taken, ...this.entries].slice(-ENTRIES);
  }
}
