import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Priority } from "@/lib/contract";
import { sentenceCase } from "@/lib/dashboard/format";
import { cn } from "./cn";

export const TONES = {
  neutral: "bg-sunken text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
  info: "bg-info-soft text-info",
  alarm: "bg-bad-solid text-on-solid",
};

export type Tone = keyof typeof TONES;

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  className?: string;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon: Icon, className, children }: Props): ReactNode {
  const shape = "inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded-[5px] px-1.5 font-medium text-2xs";
  return (
    <span className={cn(shape, TONES[tone], className)}>
      {Icon && <Icon className="size-3 shrink-0" />}
      <span className="truncate">{children}</span>
    </span>
  );
}

const PRIORITY_TONES: Record<Priority, Tone> = { low: "neutral", normal: "neutral", high: "warn", urgent: "alarm" };

export function PriorityBadge({ priority }: { priority: Priority }): ReactNode {
  return (
    <Badge tone={PRIORITY_TONES[priority]} className={cn(priority === "normal" && "bg-transparent px-0 font-normal")}>
      {sentenceCase(priority)}
    </Badge>
  );
}
