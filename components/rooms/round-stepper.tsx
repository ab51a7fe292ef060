import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import type { Room } from "@/lib/contract";

/** Says which of a swarm's rounds is shown and, once there are several, steps through them. */
export function RoundStepper(props: { room: Room; round: number; onChange(round: number): void }): ReactNode {
  const { room, round, onChange } = props;
  const label = `Round ${round} of ${room.max_rounds}`;
  if (room.round === 1) return label;
  const step = (to: number, name: string, icon: typeof ChevronLeft): ReactNode => {
    const exists = to >= 1 && to <= room.round;
    // Not `disabled`, which would drop the focus at the last step.
    return (
      <IconButton
        size="sm"
        label={name}
        icon={icon}
        aria-disabled={!exists}
        className="aria-disabled:pointer-events-none aria-disabled:opacity-40"
        onClick={() => exists && onChange(to)}
      />
    );
  };
  return (
    <span className="-mr-2 flex items-center tabular-nums">
      {step(round - 1, "Earlier round", ChevronLeft)}
      <span aria-live="polite">{label}</span>
      {step(round + 1, "Later round", ChevronRight)}
    </span>
  );
}
