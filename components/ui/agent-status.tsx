import { CircleDashed, Coffee, Hand, Hourglass, type LucideIcon, Pause, TriangleAlert, Zap } from "lucide-react";
import type { ReactNode } from "react";
import type { AgentStatus } from "@/lib/contract";
import { Badge, type Tone } from "./badge";

export const STATUS_LOOKS: Record<AgentStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  idle: { label: "Idle", tone: "neutral", icon: Coffee },
  working: { label: "Working", tone: "good", icon: Zap },
  waiting: { label: "Waiting", tone: "info", icon: Hourglass },
  blocked: { label: "Needs a person", tone: "warn", icon: Hand },
  error: { label: "Error", tone: "bad", icon: TriangleAlert },
  paused: { label: "Paused", tone: "accent", icon: Pause },
  offline: { label: "Offline", tone: "neutral", icon: CircleDashed },
};

export function StatusBadge({ status }: { status: AgentStatus }): ReactNode {
  const { label, tone, icon } = STATUS_LOOKS[status];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}
