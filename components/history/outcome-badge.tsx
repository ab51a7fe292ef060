import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Message, RequestOutcome } from "@/lib/contract";

export const OUTCOMES: Record<RequestOutcome, { label: string; tone: Tone; bar: string }> = {
  pending: { label: "Waiting", tone: "info", bar: "text-info" },
  responded: { label: "Answered", tone: "good", bar: "text-accent" },
  timed_out: { label: "Timed out", tone: "warn", bar: "text-warn" },
  failed: { label: "Failed", tone: "bad", bar: "text-bad" },
  cancelled: { label: "Cancelled", tone: "neutral", bar: "text-muted" },
};

/** What became of a request, or that a brake is holding the message. */
export function OutcomeBadge({ message: { outcome, delivery_state } }: { message: Message }): ReactNode {
  if (delivery_state === "held") return <Badge tone="warn">Held</Badge>;
  return outcome && <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge>;
}
