import { useRef, useState } from "react";
import { toast } from "sonner";
import type { Message } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";
import { useFrames, useOffice } from "@/lib/dashboard/office-context";
import { inspect } from "@/lib/dashboard/panels";
import { pickAlerts, routeOf } from "./pick-alerts";
import { summon } from "./summon";

export interface UrgentAlert {
  latest: Message;
  count: number;
}

const SHOWN_MS = 7000;

const TITLES = {
  high: (latest: Message, count: number): string =>
    count > 1 ? `${count} high-priority messages` : `High priority: ${routeOf(latest)}`,
  answers: (latest: Message, count: number): string =>
    count > 1 ? `${count} answers to you` : `${latest.from_handle} answered you`,
};

/** Raises the passing toasts, and keeps the urgent messages until they are dismissed. A burst is one toast with a count. */
export function useMessageAlerts(): [urgent: UrgentAlert | null, dismiss: () => void] {
  const { me } = useOffice();
  const [urgent, setUrgent] = useState<UrgentAlert | null>(null);
  const counts = useRef({ high: 0, answers: 0 });

  function raise(kind: keyof typeof TITLES, messages: Message[]): void {
    const latest = messages.at(-1);
    if (!latest) return;
    counts.current[kind] += messages.length;
    const reset = (): void => {
      counts.current[kind] = 0;
    };
    const open = (): void => {
      reset();
      inspect("thread", latest.id);
    };
    toast(TITLES[kind](latest, counts.current[kind]), {
      id: kind,
      description: excerpt(latest.content, 110),
      duration: SHOWN_MS,
      action: { label: "Open", onClick: open },
      onAutoClose: reset,
      onDismiss: reset,
    });
  }

  useFrames((frames) => {
    const alerts = pickAlerts(frames, me.id);
    raise("high", alerts.high);
    raise("answers", alerts.answers);
    const latest = alerts.urgent.at(-1);
    if (!latest) return;
    setUrgent((before) => ({ latest, count: (before?.count ?? 0) + alerts.urgent.length }));
    summon(latest);
  });

  return [urgent, () => setUrgent(null)];
}
