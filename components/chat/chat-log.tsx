import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { useFollowEnd } from "@/components/ui/use-follow-end";
import type { LogFilters, MessageLog } from "@/lib/dashboard/message-log";
import { useOffice } from "@/lib/dashboard/office-context";
import { MessageRow } from "./message-row";
import { useOlderMessages } from "./use-older-messages";

const NEAR_START_PX = 400;
/** Past this many, a log that nobody is reading back through starts again from its latest page. */
const MAX_KEPT = 10_000;

interface Props {
  log: MessageLog;
  filters: LogFilters;
  /** Goes up each time that the person sends something, which returns the log to its end. */
  sent: number;
  onOverflow(): void;
  /** Shown when there is no message. */
  children: ReactNode;
}

/** Follows new messages while it is at its end, and holds still once someone scrolls back. */
export function ChatLog({ log: { messages, older }, filters, sent, onOverflow, children }: Props): ReactNode {
  const { office } = useOffice();
  /** The newest `seq` when the reader left the end; null while following. */
  const [leftAt, setLeftAt] = useState<number | null>(null);
  const following = leftAt === null;
  const byId = useMemo(() => new Map(messages.map((message) => [message.id, message])), [messages]);
  const loadOlder = useOlderMessages(filters);

  const rows = useVirtualizer({
    count: messages.length,
    getScrollElement: (): HTMLDivElement | null => scroller.current,
    getItemKey: useCallback((index: number) => messages[index]?.id ?? index, [messages]),
    estimateSize: () => 84,
    anchorTo: "end",
    overscan: 6,
    useFlushSync: false,
  });

  const [height, newest] = [rows.getTotalSize(), messages.at(-1)?.seq ?? 0];
  const { scroller, readScroll } = useFollowEnd(following, `${height} ${newest}`);

  useEffect(() => setLeftAt(null), [sent]);

  const overflowing = following && messages.length > MAX_KEPT;
  useEffect(() => {
    if (overflowing) onOverflow();
  }, [overflowing, onOverflow]);

  function onScroll(log: HTMLElement): void {
    const move = readScroll(log);
    if (move) setLeftAt(move === "at_end" ? null : (leftAt ?? newest));
    if (log.scrollTop < NEAR_START_PX && older && !loadOlder.isPending) loadOlder.mutate(older);
  }

  const unseen = following ? 0 : messages.length - 1 - messages.findLastIndex(({ seq }) => seq <= leftAt);
  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        role="log"
        aria-label="Chat log"
        aria-live={following ? "polite" : "off"}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
        tabIndex={0}
        onScroll={(event) => onScroll(event.currentTarget)}
        className="absolute inset-0 overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      >
        {messages.length === 0 && children}
        <div className="relative" style={{ height }}>
          {rows.getVirtualItems().map(({ index, key, start }) => {
            const message = messages[index];
            return (
              <div
                key={key}
                ref={rows.measureElement}
                data-index={index}
                className="absolute inset-x-0"
                style={{ top: start }}
              >
                {message && (
                  <MessageRow message={message} quoted={byId.get(message.reply_to ?? "")} draftKey={office.id} />
                )}
              </div>
            );
          })}
        </div>
      </div>
      {older && loadOlder.isError && (
        <Button
          size="sm"
          onClick={() => loadOlder.mutate(older)}
          className="absolute top-2 left-1/2 -translate-x-1/2 rounded-full"
        >
          Older messages did not load. Try again
        </Button>
      )}
      {!following && (
        <Button
          size="sm"
          variant={unseen > 0 ? "primary" : "secondary"}
          icon={ArrowDown}
          onClick={() => setLeftAt(null)}
          className="absolute bottom-2 left-1/2 -translate-x-1/2 animate-fade rounded-full shadow-pop"
        >
          {unseen > 0 ? `${unseen.toLocaleString("en")} new` : "Latest"}
        </Button>
      )}
    </div>
  );
}
