import type { ReactNode } from "react";
import { useNoteInput } from "@/components/page/use-note-input";
import { ActionButton } from "@/components/ui/action-button";
import type { Handoff } from "@/lib/contract";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { HandoffButtons } from "./handoff-buttons";

/** The handoff's next step, with room for a note. */
export function HandoffDecision({ handoff }: { handoff: Handoff }): ReactNode {
  const { api } = useOffice();
  const { note, noteInput } = useNoteInput("h-7 max-sm:order-first sm:flex-1");
  const { id, status } = handoff;
  if (!useCanDecide() || (status !== "pending" && status !== "accepted")) return null;
  return (
    <>
      {noteInput}
      <HandoffButtons handoff={handoff} note={note} />
      {status === "accepted" && (
        <ActionButton run={() => api.completeHandoff(id, { note })}>Mark complete</ActionButton>
      )}
    </>
  );
}
