import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { useFollowEnd } from "@/components/ui/use-follow-end";
import type { TranscriptEntry } from "@/lib/contract";
import { EntryView } from "./entry-view";

/** Earlier entries are read once the reader is this few from the first. */
const NEAR_START_ENTRIES = 3;
export const COLUMN = "mx-auto w-full max-w-4xl px-4 md:px-5";

interface Props {
  turnId: string;
  entries: TranscriptEntry[];
  live: boolean;
  /** Set while there are earlier entries that can be asked for. */
  onNearStart: (() => void) | undefined;
  before: ReactNode;
  after: ReactNode;
}

/** Opens at its end and follows it, and holds still once someone scrolls back or opens a call. */
export function EntryList({ turnId, entries, live, onNearStart, before, after }: Props): ReactNode {
  const [following, setFollowing] = useState(true);
  const { scroller, content, readScroll } = useFollowEnd(following);
  // Kept here, because an entry is unmounted when it leaves the screen.
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  const toggle = useCallback((number: number) => {
    setFollowing(false);
    setOpened((now) => new Set(now.has(number) ? [...now].filter((other) => other !== number) : [...now, number]));
  }, []);

  const estimateSize = (index: number): number => {
    const { kind, text_bytes = 0 } = entries[index] ?? {};
    return kind === "tool" ? 40 + Math.min(text_bytes, 200) : 40 + Math.min(text_bytes / 4, 10_000);
  };
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => entries[index]?.number ?? index, [entries]),
    estimateSize,
    // Otherwise the first entries would be drawn, and read whole, on the way to the last.
    initialOffset: () => entries.reduce((sum, _, index) => sum + estimateSize(index), 0),
    anchorTo: "end",
    overscan: 1,
    useFlushSync: false,
  });

  const items = rows.getVirtualItems();
  const nearStart = (items[0]?.index ?? Infinity) < NEAR_START_ENTRIES;
  useEffect(() => {
    if (nearStart) onNearStart?.();
  }, [nearStart, onNearStart]);

  function onScroll(log: HTMLElement): void {
    const move = readScroll(log);
    if (move) setFollowing(move === "at_end");
  }

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        role="log"
        aria-label="Transcript"
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
        tabIndex={0}
        onScroll={(event) => onScroll(event.currentTarget)}
        className="absolute inset-0 overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      >
        <div ref={content} className={cn(COLUMN, "py-3")}>
          {before}
          <div className="relative" style={{ height: rows.getTotalSize() }}>
            {items.map(({ index, key, start }) => {
              const entry = entries[index];
              return (
                <div
                  key={key}
                  ref={rows.measureElement}
                  data-index={index}
                  className={cn("absolute inset-x-0", entry?.kind !== "log" && "py-1.5")}
                  style={{ top: start }}
                >
                  {entry && (
                    <EntryView
                      turnId={turnId}
                      entry={entry}
                      live={live}
                      open={opened.has(entry.number)}
                      onToggle={toggle}
                    />
                  )}
                </div>
              );
            })}
          </div>
          {after}
        </div>
      </div>
      {!following && (
        <Button
          size="sm"
          icon={ArrowDown}
          onClick={() => setFollowing(true)}
          className="absolute bottom-2 left-1/2 -translate-x-1/2 animate-fade rounded-full shadow-pop"
        >
          {live ? "Follow" : "To the end"}
        </Button>
      )}
    </div>
  );
}
