import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Priority } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";
import { inspect } from "@/lib/dashboard/panels";
import { type Speech, useSpeech } from "./speech";

const LOOKS: Partial<Record<Priority, string>> = { high: "border-warn bg-warn-soft", urgent: "border-bad bg-bad-soft" };

/** Opens the message's thread, or its room. `className` places it and its tail. */
export function SpeechBubble({ speech, className }: { speech: Speech; className: string }): ReactNode {
  const { path } = useOffice();
  const router = useRouter();
  return (
    <button
      type="button"
      data-bubble
      aria-label={`${speech.handle} says: ${speech.text}`}
      title={speech.text}
      onClick={() => (speech.inRoom ? router.push(`${path}/rooms/${speech.toId}`) : inspect("thread", speech.id))}
      className={cn(
        "relative min-h-6 max-w-full animate-pop rounded-xl border border-line-strong bg-bubble px-2 py-[clamp(2px,17px-1em,4px)] text-left leading-[1.18] shadow-card",
        "after:absolute after:size-2 after:rotate-45 after:border-inherit after:bg-inherit",
        LOOKS[speech.priority],
        className,
      )}
    >
      <span className="line-clamp-2 far:line-clamp-1 far:break-all">{speech.text}</span>
    </button>
  );
}

/** The space above a desk. It is kept even when empty, so that speaking moves nothing. */
export function SeatBubble({ seatId }: { seatId: string }): ReactNode {
  const speech = useSpeech((said) => said[seatId]);
  const tail = "origin-bottom after:inset-x-0 after:-bottom-[4.5px] after:mx-auto after:border-r after:border-b";
  return (
    <div className="flex h-[57px] shrink-0 items-end justify-center px-1 pb-1 not-near:h-[66px] far:h-[84px]">
      {speech && <SpeechBubble key={speech.id} speech={speech} className={tail} />}
    </div>
  );
}
