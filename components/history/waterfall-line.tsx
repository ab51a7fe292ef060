import type { CSSProperties, ReactNode } from "react";
import { FromTo } from "@/components/page/from-to";
import { MemberAvatar } from "@/components/page/member-avatar";
import { cn } from "@/components/ui/cn";
import { senderName } from "@/lib/contract";
import { excerpt, formatCount } from "@/lib/dashboard/format";
import { formatElapsed } from "./elapsed";
import { OpeningRow, RowChevron } from "./opening-row";
import { OUTCOMES, OutcomeBadge } from "./outcome-badge";
import { WaterfallDetail } from "./waterfall-detail";
import type { WaterfallRow } from "./waterfall-rows";

export const WATERFALL_GRID =
  "grid grid-cols-[minmax(0,1fr)_3.5rem_3rem] items-center gap-x-4 md:grid-cols-[minmax(0,5fr)_minmax(0,6fr)_3.5rem_3rem]";

const MAX_INDENT = 6;

interface Span {
  startMs: number;
  endMs: number;
}

/** Where `part` lies within `whole`, as the offset and width of a bar. */
function placeIn(whole: Span, part: Span): CSSProperties {
  const length = Math.max(1, whole.endMs - whole.startMs);
  const share = (ms: number): number => Math.min(100, Math.max(0, ((ms - whole.startMs) / length) * 100));
  return { left: `${share(part.startMs)}%`, width: `${share(part.endMs) - share(part.startMs)}%` };
}

export function WaterfallLine({
  row,
  span,
  startsOpen,
}: {
  row: WaterfallRow;
  span: Span;
  startsOpen: boolean;
}): ReactNode {
  const { message, depth, tokens } = row;
  return (
    <OpeningRow
      startsOpen={startsOpen}
      className={cn(WATERFALL_GRID, "gap-y-1")}
      detail={<WaterfallDetail row={row} />}
    >
      <span
        className="flex min-w-0 items-center gap-2 max-md:col-span-full"
        style={{ paddingLeft: Math.min(depth, MAX_INDENT) * 18 }}
      >
        <RowChevron />
        <MemberAvatar handle={message.to_handle ?? message.from_handle} size={26} />
        <span className="min-w-0">
          <span className="flex items-center gap-1.5">
            <FromTo
              from={<span className="text-muted">{senderName(message)}</span>}
              to={message.to_handle ?? "everyone"}
            />
            {message.outcome !== "responded" && <OutcomeBadge message={message} />}
          </span>
          <span className="block truncate text-muted text-xs">{message.subject || excerpt(message.content)}</span>
        </span>
      </span>
      <Bar row={row} span={span} />
      <span className="whitespace-nowrap text-right text-xs tabular-nums">
        {message.outcome && formatElapsed(row.endMs - row.startMs)}
      </span>
      <span className="whitespace-nowrap text-right text-muted text-xs tabular-nums">
        {tokens > 0 && formatCount(tokens)}
        {tokens > 0 && <span className="sr-only"> tokens</span>}
      </span>
    </OpeningRow>
  );
}

function Bar({ row, span }: { row: WaterfallRow; span: Span }): ReactNode {
  const { message, turns } = row;
  // A program answers without turns, so all of its time counts as work.
  const waited = turns.length > 0 || (message.outcome !== null && message.outcome !== "responded");
  return (
    <span className={cn("relative h-2.5", message.outcome ? OUTCOMES[message.outcome].bar : "text-muted")}>
      <span className="absolute inset-x-0 top-1/2 border-t border-dashed" />
      <span className="absolute inset-y-0 min-w-1 overflow-hidden rounded-[3px] bg-surface" style={placeIn(span, row)}>
        <span className={cn("absolute inset-0 bg-current", waited && "opacity-35")} />
        {turns.map(({ id, created_at, ended_at }) => (
          <span
            key={id}
            className="absolute inset-y-0 min-w-0.5 bg-current"
            style={placeIn(row, {
              startMs: Date.parse(created_at),
              endMs: ended_at ? Date.parse(ended_at) : row.endMs,
            })}
          />
        ))}
      </span>
    </span>
  );
}
