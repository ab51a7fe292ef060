import type { ReactNode } from "react";
import { formatDuration } from "@/lib/dashboard/format";
import { useClockText } from "@/lib/dashboard/use-clock-text";
import { cn } from "./cn";

const CLOCK = new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const FULL = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

const FORMATS = {
  /** "4m ago" */
  ago: (at: number, now: number): string => (now - at < 60_000 ? "just now" : `${formatDuration(now - at)} ago`),
  /** "4m" */
  age: (at: number, now: number): string => formatDuration(now - at),
  /** "4m 12s" */
  countdown: (at: number, now: number): string => formatDuration(at - now, 2),
  /** "14:05", with the day unless it is today. */
  clock: (at: number, now: number): string =>
    new Date(at).toDateString() === new Date(now).toDateString()
      ? CLOCK.format(at)
      : `${DAY.format(at)}, ${CLOCK.format(at)}`,
};

interface Props {
  at: string;
  format?: keyof typeof FORMATS;
  className?: string;
}

/** Keeps itself up to date, and shows the exact time on hover. */
export function Time({ at, format = "ago", className }: Props): ReactNode {
  const moment = Date.parse(at);
  const text = useClockText((now) => FORMATS[format](moment, now));
  return (
    <time dateTime={at} title={FULL.format(moment)} className={cn("whitespace-nowrap tabular-nums", className)}>
      {text}
    </time>
  );
}
