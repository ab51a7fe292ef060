import { useQuery } from "@tanstack/react-query";
import { ArrowRightLeft, Siren, X } from "lucide-react";
import type { ReactNode } from "react";
import { HandoffSummary } from "@/components/handoffs/handoff-summary";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { excerpt } from "@/lib/dashboard/format";
import { useOffice } from "@/lib/dashboard/office-context";
import { inspect, openPanel } from "@/lib/dashboard/panels";
import { dismiss, usePreferences } from "@/lib/dashboard/preferences";
import { NARROW, useMediaQuery } from "@/lib/dashboard/use-media-query";
import { routeOf } from "./pick-alerts";
import type { UrgentAlert } from "./use-message-alerts";

/** The toasts that stay. Those of handoffs are drawn from the pending list, so they go when anyone decides. */
export function LastingToasts({ urgent, onSeen }: { urgent: UrgentAlert | null; onSeen(): void }): ReactNode {
  const dismissed = usePreferences((preferences) => preferences.dismissed);
  const { data: pending = [] } = useQuery(useOffice().queries.pendingHandoffs);
  const handoffs = pending.filter(({ id }) => !dismissed.includes(id));
  const shown = handoffs.slice(0, useMediaQuery(NARROW) ? 1 : 2);
  const hidden = handoffs.length - shown.length;
  // The column grows upwards, so a new toast never moves one that is about to be clicked.
  return (
    <section
      aria-label="Alerts"
      aria-live="polite"
      className="fixed inset-x-3 bottom-3 z-30 flex flex-col-reverse gap-2 sm:w-80"
    >
      {shown.map((handoff) => (
        <Toast
          key={handoff.id}
          label={`Handoff of ${handoff.job_title}`}
          heading={
            <Badge tone="accent" icon={ArrowRightLeft}>
              Handoff
            </Badge>
          }
          onDismiss={() => dismiss([handoff.id])}
        >
          <HandoffSummary handoff={handoff} />
        </Toast>
      ))}
      {hidden > 0 && (
        <Button size="sm" onClick={() => openPanel("attention")} className="self-start rounded-full shadow-pop">
          {hidden} more {hidden === 1 ? "handoff" : "handoffs"}
        </Button>
      )}
      {urgent && <UrgentToast {...urgent} onSeen={onSeen} />}
    </section>
  );
}

function UrgentToast({ latest, count, onSeen }: UrgentAlert & { onSeen(): void }): ReactNode {
  function open(): void {
    onSeen();
    inspect("thread", latest.id);
  }
  const heading = (
    <Badge tone="alarm" icon={Siren}>
      {count > 1 ? `${count} urgent messages` : "Urgent"}
    </Badge>
  );
  return (
    <Toast label="Urgent message" heading={heading} onDismiss={onSeen}>
      <p className="truncate font-medium">{routeOf(latest)}</p>
      <p className="line-clamp-3 text-muted">{excerpt(latest.content)}</p>
      <Button size="sm" onClick={open} className="self-start">
        Open
      </Button>
    </Toast>
  );
}

interface ToastProps {
  label: string;
  heading: ReactNode;
  onDismiss(): void;
  children: ReactNode;
}

function Toast({ label, heading, onDismiss, children }: ToastProps): ReactNode {
  return (
    <article
      aria-label={label}
      className="relative flex animate-rise flex-col gap-2 rounded-xl border border-line-strong bg-raised p-3 shadow-pop"
    >
      <div className="flex">{heading}</div>
      {children}
      <IconButton label="Dismiss" icon={X} size="sm" onClick={onDismiss} className="absolute top-2 right-2" />
    </article>
  );
}
