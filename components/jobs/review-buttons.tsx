import { Check, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNoteInput } from "@/components/page/use-note-input";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { NoteDialog } from "@/components/ui/note-dialog";
import type { Job } from "@/lib/contract";
import { useOffice } from "@/lib/dashboard/office-context";

/** The two ends of a review, with room for a note. */
export function ReviewButtons({ job }: { job: Job }): ReactNode {
  const { api } = useOffice();
  const [returning, setReturning] = useState(false);
  const { note, noteInput } = useNoteInput("max-sm:order-first sm:flex-1");
  return (
    <>
      {noteInput}
      <div className="flex gap-2 max-sm:[&_svg]:hidden">
        <Button icon={Undo2} onClick={() => setReturning(true)}>
          Send back
        </Button>
        <ActionButton
          size="md"
          variant="primary"
          icon={Check}
          run={() => api.updateJob(job.id, { status: "done", note })}
        >
          Mark done
        </ActionButton>
      </div>
      {returning && (
        <NoteDialog
          title="Send the job back"
          hint={`${job.agent_handle ?? "Its next owner"} is asked again, with this note.`}
          action="Send back"
          draft={note}
          run={(input) => api.updateJob(job.id, { status: "ready", ...input })}
          onClose={() => setReturning(false)}
        />
      )}
    </>
  );
}
