import type { ReactNode } from "react";
import { CARD } from "@/components/page/panel";
import { cn } from "@/components/ui/cn";

export const STRONG = "var(--color-accent)";
export const PALE = "color-mix(in srgb, var(--color-accent) 42%, var(--color-surface))";

interface Props {
  title: string;
  note: string;
  /** Each series' colour, by its name. */
  legend?: Record<string, string>;
  children: ReactNode;
}

export function ChartCard({ title, note, legend = {}, children }: Props): ReactNode {
  return (
    <section aria-label={title} className={cn(CARD, "flex flex-col gap-3 p-4")}>
      <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1 text-muted text-xs">
        <h2 className="font-semibold text-ink text-sm">{title}</h2>
        <p className="mr-auto">{note}</p>
        <Legend colours={legend} />
      </div>
      {children}
    </section>
  );
}

export function Legend({ colours }: { colours: Record<string, string> }): ReactNode {
  return Object.entries(colours).map(([name, background]) => (
    <span key={name} className="flex items-baseline gap-1.5">
      <span className="size-2 rounded-xs" style={{ background }} />
      {name}
    </span>
  ));
}
