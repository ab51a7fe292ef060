import type { Ticket } from "@/lib/office/core/context";

interface Entry {
  rank: number;
  onFirst(): void;
}

/** The lines in which this process's waiting calls stand, so that of many which want one thing only the first looks. */
export class WaitLines {
  private readonly lines = new Map<string, Entry[]>();

  join(name: string, rank: number, onFirst: () => void): Ticket {
    const line = this.lines.get(name) ?? [];
    this.lines.set(name, line);
    const entry = { rank, onFirst };
    line.splice(line.findLastIndex((other) => other.rank <= rank) + 1, 0, entry);
    return {
      rank,
      isFirst: () => line[0] === entry,
      leave: () => {
        const at = line.indexOf(entry);
        if (at < 0) return;
        line.splice(at, 1);
        if (line.length === 0) this.lines.delete(name);
        else if (at === 0) line[0]?.onFirst();
      },
    };
  }
}
