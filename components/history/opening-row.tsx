import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";

interface Props {
  startsOpen?: boolean;
  /** Lays out the row itself. */
  className: string;
  /** Rendered only while the row is open. */
  detail: ReactNode;
  children: ReactNode;
}

/** A row of a list that opens to show more. It is a `group`, so that what is in it can follow `aria-expanded`. */
export function OpeningRow({ startsOpen = false, className, detail, children }: Props): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className={cn(
          "group w-full px-4 py-2 text-left -outline-offset-2 transition-colors hover:bg-sunken/60",
          className,
        )}
      >
        {children}
      </button>
      {open && <div className="border-t bg-canvas p-4">{detail}</div>}
    </li>
  );
}

export function RowChevron(): ReactNode {
  return (
    <ChevronRight className="-ml-1 size-3.5 shrink-0 text-muted transition-transform group-aria-expanded:rotate-90" />
  );
}
