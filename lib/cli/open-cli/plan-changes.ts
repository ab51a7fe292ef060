import type { Connection } from "./connections";
import type { Change } from "./settings/edit-file";
import { type Entry, type Placement, placeOf } from "./settings/entries";
import type { Wanted } from "./wanted-settings";

/** Of two entries for one place the later is kept, in the position of the earlier. */
function entriesIn(file: string, lists: Pick<Placement, "file" | "entries">[]): Map<string, Entry> {
  const entries = lists.filter((list) => list.file === file).flatMap((list) => list.entries);
  return new Map(entries.map((entry) => [placeOf(entry), entry]));
}

/** Worktrees and projects can share a file, so what one of them created there is known to all. */
function madeIn(file: string, placements: Placement[]): string[] {
  return placements.filter((placement) => placement.file === file).flatMap(({ made }) => made);
}

export function changesToAdd(wanted: Wanted[], own: Placement[], others: Connection[]): Change[] {
  const all = [...own, ...others.flatMap(({ placements }) => placements)];
  return [...new Set(wanted.map(({ file }) => file))].map((file) => ({
    file,
    add: [...entriesIn(file, wanted).values()],
    remove: [],
    made: madeIn(file, all),
  }));
}

/** An entry stays for as long as another connection needs it. */
export function changesToRemove(own: Placement[], others: Connection[]): Change[] {
  const theirs = others.flatMap(({ placements }) => placements);
  return own.toReversed().map(({ file, entries }) => {
    const needed = entriesIn(file, theirs);
    const remove = entries.filter((entry) => !needed.has(placeOf(entry))).reverse();
    return { file, add: [], remove, made: madeIn(file, [...own, ...theirs]) };
  });
}

/** What a connection has in each file, over all the times that it was set up. */
export function placementsAfter(own: Placement[], added: Placement[]): Placement[] {
  const all = [...own, ...added];
  return [...new Set(all.map(({ file }) => file))].map((file) => ({
    file,
    entries: [...entriesIn(file, all).values()],
    made: [...new Set(madeIn(file, all))].sort(),
  }));
}
