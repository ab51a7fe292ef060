import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { BUDGET_WARNING_SHARE, formatCost } from "@/lib/contract";
import { formatNextMidnightUtc } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";

const SHORT = new Intl.NumberFormat("en", {
  style: "currency",
  currency: "USD",
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** As few characters as a phone's header has room for: "$0.25", "$123", "$1.2K". */
function short(usd: number): string {
  return (usd < 100 ? formatCost(usd) : SHORT.format(usd)).replace(/\.00$/, "");
}

/** Today's spend against the office's budget. It leads to the limits. */
export function SpendMeter(): ReactNode {
  const { office: loaded, path, queries } = useOffice();
  const office = useQuery(queries.spend).data ?? loaded;
  const { cost_today_usd: spent, cost_today_estimated: estimated, cost_limit_today_usd: limit, over_budget } = office;
  const size = office.settings.daily_cost_budget_usd ?? 0;
  const isNear = limit !== null && spent > 0 && limit - spent <= size * (1 - BUDGET_WARNING_SHARE);
  const words = [
    `Spent today: ${formatCost(spent, estimated)}${limit === null ? ", with no budget" : ` of ${formatCost(limit)}`}.`,
    over_budget && "The budget is spent.",
    estimated && "It includes estimates from tokens.",
    `It starts again at ${formatNextMidnightUtc()}.`,
  ]
    .filter(Boolean)
    .join(" ");
  return (
    <Link
      href={`${path}/settings/limits`}
      prefetch={false}
      title={words}
      className={cn(
        "relative flex h-8 shrink-0 flex-col justify-center gap-1 whitespace-nowrap rounded-md px-1.5 text-xs tabular-nums leading-none hover:bg-sunken",
        over_budget ? "text-bad" : isNear ? "text-warn" : "text-muted",
      )}
    >
      <span className="sr-only">{words}</span>
      <span aria-hidden="true">
        {estimated && !short(spent).startsWith("<") && "≈"}
        {short(spent)}
        <span className="max-sm:hidden">{limit === null ? " today" : ` of ${short(limit)}`}</span>
      </span>
      {limit !== null && (
        <span className="h-[3px] min-w-7 overflow-hidden rounded-full bg-line-strong">
          <span
            className="block h-full bg-current"
            style={{ width: `${Math.min(100, (100 * spent) / limit || 0)}%` }}
          />
        </span>
      )}
    </Link>
  );
}
