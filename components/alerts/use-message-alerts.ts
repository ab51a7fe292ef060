import { useRef, useState } from "react";
import { toast } from "sonner";
import type { Message } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";
import { useFrames, useOffice } from "@/lib/dashboard/office-context";
import { inspect } from "@/lib/dashboard/panels";
import { pickAlerts, routeOf } from "./pick-alerts";
import { summon } from "./summon";
import type { Unseen } from "./use-unseen";

const SHOWN_MS = 7000;

const TITLES = {
  high: (latest: Message, count: number): string =>
    count > 1 ? `${count} high-priority messages` : `High priority: ${routeOf(latest)}`,
  answers: (latest: Message, count: number): string =>
    count > 1 ? `${count} answers to you` : `${latest.from_handle} answered you`,
};

/**
 * Raises the passing toasts, of which a burst is one with a count. Returns the urgent mail between others that this
 * page has overheard. The server keeps track only of what is for this person.
 */
export function useMessageAlerts(): Unseen | null {
  const { me } = useOffice();
  const [overheard, setOverheard] = useState<Message[]>([]);
  const counts = useRef({ high: 0, answers: 0 });
  /** The id of the message that each toast quotes. */
  const quoted = useRef(new Map<keyof typeof TITLES, string>());

  function raise(kind: keyof typeof TITLES, messages: Message[]): void {
    const latest = messages.at(-1);
    if (!latest) return;
    counts.current[kind] += messages.length;
    quoted.current.set(kind, latest.id);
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
    if (latest) summon(latest);
    const theirs = alerts.urgent.filter(
      ({ to_agent_id, severity }) => to_agent_id && to_agent_id !== me.id && severity !== "critical",
    );
    const gone = frames.flatMap(({ type, data }) =>
      type === "message_cancelled" || type === "message_erased" ? data.id : [],
    );
    // A toast does not pass while its tab is hidden, and would go on showing erased text.
    for (const [kind, id] of quoted.current) if (gone.includes(id)) toast.dismiss(kind);
    if (theirs.length + gone.length > 0)
      setOverheard((before) => [...before, ...theirs].filter(({ id }) => !gone.includes(id)));
  });

  const [message, ...later] = overheard;
  if (!message) return null;
  const open = (): void => {
    setOverheard(later);
    inspect("thread", message.id);
  };
  return { message, count: overheard.length, open, dismiss: () => setOverheard([]) };
}
