import { type ReactNode, useState } from "react";
import { textOrAbsent } from "@/components/page/field-text";
import { ActionButton } from "@/components/ui/action-button";
import { Input } from "@/components/ui/field";
import type { Handoff } from "@/lib/contract";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";
import { HandoffButtons } from "./handoff-buttons";

/** The handoff's next step, with room for a note. */
export function HandoffDecision({ handoff }: { handoff: Handoff }): ReactNode {
  const { api } = useOffice();
  const [typed, setTyped] = useState("");
  const note = textOrAbsent(typed);
  const { id, status } = handoff;
  if (!useCanDecide() || (status !== "pending" && status !== "accepted")) return null;
  return (
    <>
      <Input
        aria-label="Note with your decision"
        placeholder="Add a note (optional)"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        className="h-7 max-sm:order-first sm:flex-1"
      />
      <HandoffButtons handoff={handoff} note={note} />
      {status === "accepted" && (
        <ActionButton run={() => api.completeHandoff(id, { note })}>Mark complete</ActionButton>
      )}
    </>
  );
}
