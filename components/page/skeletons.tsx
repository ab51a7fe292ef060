import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { CARD } from "./panel";

const WIDTHS = ["w-2/5", "w-3/5", "w-1/3", "w-1/2"];

/** The outline of what is on its way. It stays unseen for a moment, so that a quick read does not flash. */
function Skeleton({ className, children }: { className: string; children: ReactNode }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className={cn("animate-[fade_200ms_150ms_backwards]", className)}>
      {children}
    </div>
  );
}

function Lines({ width }: { width: string }): ReactNode {
  return (
    <div className="flex flex-1 animate-pulse flex-col gap-2.5 *:h-2.5 *:rounded-full *:bg-line">
      <span className={width} />
      <span className="w-4/5 opacity-60" />
    </div>
  );
}

export function RowsSkeleton(): ReactNode {
  return (
    <Skeleton className={cn(CARD, "divide-y")}>
      {WIDTHS.map((width) => (
        <div key={width} className="flex items-center gap-3 px-4 py-4">
          <span className="size-7 animate-pulse rounded-lg bg-line" />
          <Lines width={width} />
        </div>
      ))}
    </Skeleton>
  );
}

/** `className` lays the cards out, and gives them their height. */
export function CardsSkeleton({ count, className }: { count: number; className: string }): ReactNode {
  return (
    <Skeleton className={cn("grid", className)}>
      {WIDTHS.slice(0, count).map((width) => (
        <div key={width} className={cn(CARD, "p-4")}>
          <Lines width={width} />
        </div>
      ))}
    </Skeleton>
  );
}
