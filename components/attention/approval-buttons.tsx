import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { NoteDialog } from "@/components/ui/note-dialog";
import { useOffice } from "@/lib/dashboard/office-context";

export function ApprovalButtons({ id, note }: { id: string; note?: string }): ReactNode {
  const { api } = useOffice();
  const [denying, setDenying] = useState(false);
  return (
    <>
      <ActionButton variant="primary" run={() => api.allowApproval(id, { note })}>
        Allow
      </ActionButton>
      <ActionButton run={() => api.allowApproval(id, { scope: "always", note })}>Always allow</ActionButton>
      <Button size="sm" onClick={() => setDenying(true)}>
        Deny
      </Button>
      {denying && (
        <NoteDialog
          title="Deny this request"
          hint="The agent is told why."
          action="Deny"
          draft={note}
          run={(input) => api.denyApproval(id, input)}
          onClose={() => setDenying(false)}
        />
      )}
    </>
  );
}
