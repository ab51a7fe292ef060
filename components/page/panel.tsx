import { type ReactNode, useId } from "react";
import { cn } from "@/components/ui/cn";

export const CARD = "min-w-0 rounded-xl border bg-surface shadow-card";

/** The scrolling, centred column below a page's header. */
export function PageColumn({ wide, children }: { wide?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={cn("mx-auto flex w-full flex-col gap-8 p-4 md:px-5 md:py-7", wide ? "max-w-6xl" : "max-w-3xl")}>
      {children}
    </div>
  );
}

interface Props {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A titled part of a page. */
export function Panel({ title, description, actions, children }: Props): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex min-w-0 flex-col gap-3">
      <div className="flex flex-wrap items-end justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-56">
          <h2 id={id} className="font-semibold">
            {title}
          </h2>
          {description && <p className="text-pretty text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function RowList({
  label,
  className,
  children,
}: {
  label?: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <ul aria-label={label} className={cn(CARD, "divide-y", className)}>
      {children}
    </ul>
  );
}

/** For a link or a button that fills a row of a `RowList`. */
export const ROW_TARGET =
  "px-4 py-2.5 transition-colors hover:bg-sunken/60 [li:first-child>&]:rounded-t-[11px] [li:last-child>&]:rounded-b-[11px]";
