import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { NoteDialog } from "@/components/ui/note-dialog";
import type { Handoff } from "@/lib/contract";
import { useCanDecide, useOffice } from "@/lib/dashboard/office-context";

/** Accept and Reject, while the handoff is pending and the viewer may decide it. */
export function HandoffButtons({ handoff, note }: { handoff: Handoff; note?: string }): ReactNode {
  const { api } = useOffice();
  const [rejecting, setRejecting] = useState(false);
  if (!useCanDecide() || handoff.status !== "pending") return null;
  return (
    <>
      <ActionButton variant="primary" run={() => api.acceptHandoff(handoff.id, { note })}>
        Accept
      </ActionButton>
      <Button size="sm" onClick={() => setRejecting(true)}>
        Reject
      </Button>
      {rejecting && (
        <NoteDialog
          title="Reject this handoff"
          hint={`${handoff.from_handle} keeps the job, and is told why.`}
          action="Reject"
          draft={note}
          run={(input) => api.rejectHandoff(handoff.id, input)}
          onClose={() => setRejecting(false)}
        />
      )}
    </>
  );
}
