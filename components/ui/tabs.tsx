import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface Props {
  label: string;
  /** Each tab's name and content. The first is open at the start. */
  tabs: Record<string, ReactNode>;
  className?: string;
  listClassName?: string;
}

export function Tabs({ label, tabs, className, listClassName }: Props): ReactNode {
  const names = Object.keys(tabs);
  return (
    <Radix.Root defaultValue={names[0]} className={cn("flex min-w-0 flex-col gap-3", className)}>
      <Radix.List aria-label={label} className={cn("flex shrink-0 rounded-lg bg-sunken p-0.5", listClassName)}>
        {names.map((name) => (
          <Radix.Trigger
            key={name}
            value={name}
            className="h-7 flex-auto whitespace-nowrap rounded-md px-2 font-medium text-muted text-xs hover:text-ink aria-selected:bg-surface aria-selected:text-ink aria-selected:shadow-card"
          >
            {name}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {names.map((name) => (
        <Radix.Content key={name} value={name} className="min-h-0 flex-1 rounded-sm">
          {tabs[name]}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
