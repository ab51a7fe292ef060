import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";

interface Props {
  title: string;
  back?: { href: string; label: string };
  /** Shown after the title: tabs, filters or badges. */
  children?: ReactNode;
  actions?: ReactNode;
}

/** On a phone, a section's own name is left to the navigation just above, and tabs or a filter take its place. */
export function PageHeader({ title, back, children, actions }: Props): ReactNode {
  return (
    <div className="flex min-h-13 shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b px-4 py-2 md:px-5">
      <div
        className={cn(
          "flex min-w-0 items-center gap-1 md:max-w-[50%]",
          !back && children ? "max-md:sr-only" : "min-h-8 max-md:flex-1",
        )}
      >
        {back && (
          <ButtonLink
            href={back.href}
            aria-label={back.label}
            variant="ghost"
            icon={ArrowLeft}
            className="-ml-2 px-2"
          />
        )}
        <h1 title={title} className="truncate font-semibold text-[15px]">
          {title}
        </h1>
      </div>
      {children && (
        <div
          className={cn(
            "flex min-w-0 items-center gap-1.5",
            back ? "max-md:order-last max-md:w-full" : "max-md:flex-1",
          )}
        >
          {children}
        </div>
      )}
      {actions && <div className="ml-auto flex items-center gap-2">{actions}</div>}
    </div>
  );
}
