import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";

/** A grid, since it shares out too little room evenly, where a flex row lets a long name crush a short one. */
export function FromTo({ from, to }: { from: ReactNode; to: ReactNode }): ReactNode {
  return (
    <span className="grid min-w-0 grid-cols-[minmax(0,max-content)_auto_minmax(0,max-content)] items-center gap-1.5">
      <span className="truncate">{from}</span>
      <ArrowRight role="img" aria-label="to" className="size-3 text-muted" />
      <span className="truncate font-medium">{to}</span>
    </span>
  );
}
